"""Three things worth doing now, from the scene and the sheet. The first is the one that we would do."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from oracle.engine import Action, Approach, Attempt, Difficulty, Move, Sheet
from oracle.solo import countdown
from oracle.solo.adventure import route_of
from oracle.solo.command import Aim, Command
from oracle.solo.conflict import targets_of
from oracle.solo.master import the
from oracle.solo.planning import surroundings
from oracle.solo.proposals import Proposal, Situation
from oracle.solo.reader import read
from oracle.solo.world import PLAN, Obstacle, Threat

_HURT, _DESPERATE = 0.55, 0.3
_BEFORE_A_SUBJECT = "that|what|whatever|where|when|why|how|who|which|if|until|as|than|before|after|while|all|because|so"
_TRUCES: dict[Approach, str] = {
    "force": "I show my strength to",
    "agility": "I slip away from",
    "endurance": "I stand my ground and outlast",
    "reason": "I outwit",
    "perception": "I watch for a way past",
    "presence": "I calm things down with",
}


def suggest(now: Situation, actor_id: str = "") -> list[Proposal]:
    world, actor = now.world, now.actor(actor_id)
    if now.game.fight:
        ideas = _in_a_fight(now, actor)
    elif now.system.status(now.game.hero) == "dead":
        ideas = iter([now.propose(Command(do="sequel"))])
    elif world.scene.threat:
        ideas = _facing(now, actor, world.scene.threat)
    elif world.here.obstacle:
        ideas = _at_an_obstacle(now, actor, world.here.obstacle)
    else:
        ideas = _between_scenes(now, actor)
    return list(islice(ideas, 3))


def label(proposal: Proposal) -> str:
    """The words for a suggestion's button."""
    fixed = {"sequel": "Begin the next adventure", "session": "Begin a new play session"}
    return fixed.get(proposal.command.do, proposal.command.text)


def in_first_person(deed: str) -> str:
    """ "prove that you are yourself" becomes "prove that I am myself"."""
    for theirs, mine in (("you are", "I am"), ("you were", "I was"), ("yourself", "myself"), ("yours", "mine")):
        deed = re.sub(rf"\b{theirs}\b", mine, deed)
    deed = re.sub(rf"\b({_BEFORE_A_SUBJECT}) you\b", r"\1 I", re.sub(r"^be\b", "try to be", deed))
    return re.sub(r"\byou(r?)\b", lambda word: "my" if word[1] else "me", deed)


def _own(actor: Sheet, now: Situation) -> str:
    return actor.id if actor is not now.actor() else ""


def _check(
    now: Situation,
    actor: Sheet,
    text: str,
    approach: Approach,
    aim: Aim,
    difficulty: Difficulty = "medium",
    **more: object,
) -> Proposal:
    """A check with what the sheet and the pack can bring to it."""
    own = [knack.name for knack in now.system.knacks(actor) if knack.approach == approach]
    named = [name for name in read(text, surroundings(now, actor)).knacks if name in own]
    attempt = Attempt(approach=approach, difficulty=difficulty, knacks=named)
    command = Command.model_validate(
        {"do": "check", "text": text, "actor": _own(actor, now), "attempt": attempt, "aim": aim} | more
    )
    proposal = now.propose(command)
    tool = next((key for key, item in now.world.items.items() if item.use == approach), None)
    if tool and aim == "goal" and (proposal.chance or 0) < Fraction(7, 10):
        with_tool = f"{text}, using {the(now.world.items[tool].name)}"
        return now.propose(command.model_copy(update={"item": tool, "text": with_tool}))
    return proposal


def _likeliest(proposals: list[Proposal]) -> list[Proposal]:
    return sorted(proposals, key=lambda proposal: -(proposal.chance or 0))


def _act(now: Situation, actor: Sheet, action: Action, move: Move) -> Proposal:
    keys = targets_of(action)
    target = now.game.characters.get(move.args.get("target") or (keys[0] if keys else ""))
    if action.purpose == "attack" and target:
        text, args = f"I attack {target.name}", move.args | {"target": target.id}
        command = Command(do="attack", text=text, target=target.id, action=action.id, args=args)
    else:
        command = Command(do="act", text=action.label, action=action.id, args=move.args)
    return now.propose(command.model_copy(update={"actor": _own(actor, now)}))


def _remedy(now: Situation, actor: Sheet, below: float = _HURT) -> Iterator[Proposal]:
    remedy = next((key for key, item in now.world.items.items() if item.use == "heal"), None)
    if remedy and actor.side == "party" and now.system.health(actor) < below:
        text = f"I use {the(now.world.items[remedy].name)}"
        yield now.propose(Command(do="use", text=text, item=remedy, actor=_own(actor, now)))


def _in_a_fight(now: Situation, actor: Sheet) -> Iterator[Proposal]:
    offered = {action.id: action for action in now.actions()}
    best = now.system.suggest(now.play, actor)
    assert best is not None
    yield from _remedy(now, actor, below=_DESPERATE)
    yield _act(now, actor, offered[best.action], best)
    others = [action for action in offered.values() if action.id != best.action]
    if now.system.health(actor) < _DESPERATE:
        yield from (_act(now, actor, a, Move(a.id)) for a in others if a.purpose == "flee")
    yield from islice((_act(now, actor, a, Move(a.id)) for a in others if a.purpose in ("attack", "cast")), 1)
    if actor.side == "party":
        first, *more = now.play.enemies(actor)
        foes = now.world.scene.threat.group if more and now.world.scene.threat else first.name
        yield _check(now, actor, f"I try to unnerve {foes}", "presence", "threat")
    yield from (_act(now, actor, a, Move(a.id)) for a in others if a.purpose in ("defend", "move", "pass"))


def _facing(now: Situation, actor: Sheet, threat: Threat) -> Iterator[Proposal]:
    fight = now.propose(Command(do="attack", text=f"I attack {threat.group}", actor=_own(actor, now)))
    other: Approach = "agility" if threat.truce != "agility" else "presence"
    truce = _check(now, actor, f"{_TRUCES[threat.truce]} {threat.group}", threat.truce, "threat")
    yield from _likeliest(
        [fight, truce, _check(now, actor, f"{_TRUCES[other]} {threat.group}", other, "threat", "hard")]
    )


def _at_an_obstacle(now: Situation, actor: Sheet, obstacle: Obstacle) -> Iterator[Proposal]:
    untried = {way.approach: number for number, way in reversed(list(enumerate(obstacle.ways))) if not way.used}
    numbers = sorted(untried.values()) or list(range(len(obstacle.ways)))
    # The obstacle's own ways come first. The plainer ones that follow are shown only to make up three.
    in_view = 3 if any(way.used for way in obstacle.ways) and not now.world.in_finale else 4
    ways = _likeliest([_way(now, actor, obstacle, number) for number in numbers[:in_view]])
    if now.world.in_finale:
        routes = {route_of(way.command.attempt.approach): way for way in reversed(ways) if way.command.attempt}
        villain = now.game.characters[obstacle.person]
        fight = now.propose(Command(do="attack", text=f"I attack {villain.name}", target=villain.id))
        # One fight settles it, where the checks must be won several times over.
        yield from sorted(
            [*routes.values(), fight], key=lambda p: -((p.chance or 0) if p is fight else _to_win(obstacle, p))
        )
        return
    # The two best ways and the worst: what to risk is the player's choice.
    yield from ways if len(ways) <= 3 else [*ways[:2], ways[-1]]
    yield from _sociable(now, actor)
    yield from _look_about(now, actor)


def _way(now: Situation, actor: Sheet, obstacle: Obstacle, number: int) -> Proposal:
    way = obstacle.ways[number]
    return _check(now, actor, f"I {in_first_person(way.text)}", way.approach, "goal", way.difficulty, way=number)


def _to_win(obstacle: Obstacle, proposal: Proposal) -> Fraction:
    """The chance of getting the successes still needed before the failures run out."""
    chance = proposal.chance or Fraction(0)

    def from_here(need: int, spare: int) -> Fraction:
        if not need or not spare:
            return Fraction(not need)
        return chance * from_here(need - 1, spare) + (1 - chance) * from_here(need, spare - 1)

    return from_here(obstacle.need - obstacle.progress, obstacle.limit - obstacle.failures)


def _between_scenes(now: Situation, actor: Sheet) -> Iterator[Proposal]:
    world = now.world
    if world.adventure and world.adventure.ending:
        yield now.propose(Command(do="sequel"))
    if world.session_due:
        yield now.propose(Command(do="session"))
    offered = {action.id: action for action in now.actions(_own(actor, now))}
    upkeep = now.system.suggest(now.play, actor)
    if upkeep and offered[upkeep.action].purpose != "heal":
        yield _act(now, actor, offered[upkeep.action], upkeep)
    clock = world.clocks.get(PLAN)
    spare = clock.segments - clock.filled if clock and world.plot else 99
    if spare > 1 and now.system.health(actor) < _HURT and world.rested_at != world.scene.number:
        yield from _remedy(now, actor)
        yield now.propose(Command(do="rest", text="I rest for the night", long=True))
    leads = {
        key: now.propose(Command(do="travel", text=f"I go to {p.name}", target=key)) for key, p in world.leads.items()
    }
    detours = [key for key in leads if world.places[key].thread]
    threads = {key: world.threads.get(world.places[key].thread) for key in detours}
    urgent = [key for key, thread in threads.items() if thread and thread.kind == "cure" and spare > countdown.TIGHT]
    main = [key for key in leads if key not in detours][::-1]
    yield from (leads[key] for key in [*urgent, *main[:1]])
    yield from islice(_sociable(now, actor), 1)
    yield from (leads[key] for key in [*(key for key in detours if key not in urgent), *main[1:]])
    yield from _look_about(now, actor)


def _look_about(now: Situation, actor: Sheet) -> Iterator[Proposal]:
    if not now.world.here.searched:
        yield _check(now, actor, f"I search {now.world.here.name}", "perception", "search")
    yield now.propose(Command(do="ask", text="What happens next?"))


def _sociable(now: Situation, actor: Sheet) -> Iterator[Proposal]:
    world = now.world
    for key in world.scene.people:
        name, person = now.game.characters[key].name, world.people[key]
        if key not in world.scene.talked and person.attitude >= 0:
            yield now.propose(Command(do="talk", text=f"I talk with {name}", target=key))
        elif person.attitude > 0 and len(now.game.party) == 1 and world.here.tried.get("presence", 0) < 2:
            yield _check(now, actor, f"I ask {name} to join me", "presence", "recruit", target=key)
