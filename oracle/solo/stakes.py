"""What a check puts at stake. The page shows this before the roll, and the rule applies the same after it."""

from dataclasses import dataclass
from typing import Any, Literal

from oracle.dice import Stream
from oracle.engine import DIFFICULTIES, Approach, Attempt, Sheet
from oracle.errors import Illegal
from oracle.solo.adventure import route_of
from oracle.solo.command import Aim, Command
from oracle.solo.master import the
from oracle.solo.world import Game, World

Cost = Literal["time", "harm", "item", "soured", "danger", "tension", "fight", "action"]
_COSTS: dict[Approach, tuple[Cost, ...]] = {
    "force": ("harm", "harm", "time", "danger"),
    "agility": ("harm", "item", "time", "danger"),
    "endurance": ("harm", "harm", "time"),
    "reason": ("time", "time", "item"),
    "perception": ("time", "tension", "harm", "danger"),
    "presence": ("time", "item", "tension"),
}
_DANGEROUS_TENSION = 6


@dataclass(frozen=True)
class Stakes:
    attempt: Attempt
    aim: Aim
    cost: Cost
    person: str  # who is being worked on
    item: str  # what would be lost
    win: str
    lose: str
    reasons: list[str]  # why it is easier or harder than it looks


def stakes_of(game: Game[Any], actor: Sheet, command: Command) -> Stakes:
    if command.attempt is None:
        raise Illegal("A check needs an approach.")
    world, obstacle = game.world, game.world.here.obstacle
    for key in (command.attempt.opponent, command.target if command.aim in ("person", "recruit", "heal") else ""):
        if key and key not in game.characters:
            raise Illegal("There is nobody of that name here.")
    aim = _real_aim(game, command)
    person = command.target if command.target in world.people else ""
    if aim == "goal" and obstacle:
        person = person or obstacle.person
    attempt, reasons = _adjusted(game, actor, command, command.attempt, aim, person)
    losable = [key for key in world.items if key != command.item]
    cost = _cost(game, attempt.approach, aim, person, bool(losable))
    item = losable[world.scene.number % len(losable)] if cost == "item" else ""
    name = game.characters[person].name if person else ""
    lose = {
        "time": "the villain's plan advances",
        "harm": "you get hurt",
        "item": f"you lose {the(world.items[item].name)}" if item else "",
        "soured": f"{name} turns against you",
        "danger": "trouble finds you",
        "tension": "the tension rises",
        "fight": "they attack",
        "action": "the action is wasted",
    }[cost]
    if aim == "goal" and obstacle and obstacle.failures + 1 >= obstacle.limit:
        lose = "the adventure is lost" if world.in_finale else f"{lose}, and this lead is lost"
    return Stakes(attempt, aim, cost, person, item, _prize(game, command, aim, name), lose, reasons)


def _real_aim(game: Game[Any], command: Command) -> Aim:
    """The aim, unless the scene leaves nothing of the kind to gain."""
    world, aim = game.world, command.aim
    if game.fight or world.scene.threat:
        return "heal" if aim == "heal" and game.fight else "threat"
    possible = {
        "goal": world.here.obstacle is not None,
        "person": command.target in world.people,
        "recruit": command.target in world.scene.people and not world.in_finale,
        "search": not world.here.searched,
        "thread": command.target in world.threads and not world.here.tried,
        "threat": False,
    }
    trivial = command.attempt is not None and command.attempt.difficulty == "trivial" and aim != "heal"
    return aim if possible.get(aim, True) and not trivial else "nothing"


def _adjusted(
    game: Game[Any], actor: Sheet, command: Command, given: Attempt, aim: Aim, person: str
) -> tuple[Attempt, list[str]]:
    world, attempt, reasons = game.world, given.model_copy(), []
    approach = attempt.approach
    tries = 0 if game.fight or aim == "heal" else world.here.tried.get(approach, 0)
    if tries:
        reasons.append("harder: you have tried this kind of thing here")
        if attempt.opponent:
            attempt.edge -= 1
        else:
            attempt.difficulty = DIFFICULTIES[min(4, DIFFICULTIES.index(attempt.difficulty) + tries)]
    elif not game.fight and approach == actor.concept.hinders:
        attempt.flaw = True
        reasons.append("harder: your flaw gets in the way")
    elif not game.fight and approach == actor.concept.helps:
        attempt.characteristic = True
        reasons.append("easier: your characteristic helps")
    if tool_helps(world, command, approach) or world.scene.readied == approach:
        attempt.edge += 1
        reasons.append("easier: you have the right tool, and will use it up")
    if world.plot and world.in_finale:
        if aim == "goal" and world.plot.knows(route_of(approach)):
            attempt.edge += 1
            reasons.append("easier: you know the truth that bears on this")
    elif person and approach == "presence" and (attitude := world.people[person].attitude):
        attempt.edge += 1 if attitude > 0 else -1
        reasons.append(f"{'easier' if attitude > 0 else 'harder'}: they are {world.people[person].feeling}")
    hazard = aim == "goal" and world.here.obstacle is not None and world.here.obstacle.kind == "hazard"
    attempt.pressed = attempt.pressed or hazard or aim == "threat"
    return attempt, reasons


def tool_helps(world: World, command: Command, approach: Approach) -> bool:
    return command.item in world.items and world.items[command.item].use == approach


def _cost(game: Game[Any], approach: Approach, aim: Aim, person: str, has_items: bool) -> Cost:
    world = game.world
    if game.fight:
        return "action"
    if aim == "threat":
        return "fight"
    if aim == "heal":
        return "tension"
    if world.in_finale:
        return "harm" if approach != "presence" else "tension"
    if person and world.people[person].attitude > -2 and approach in ("presence", "force"):
        return "soured"
    open_to = {"item": has_items, "time": bool(world.plot), "danger": world.tension >= _DANGEROUS_TENSION}
    hazard = world.here.obstacle is not None and world.here.obstacle.kind == "hazard"
    open_to["harm"] = hazard or approach != "perception"
    # No die decides this: it follows from the scene, so it reads the same before the roll as after.
    stream = Stream(world.here.name, approach, world.here.tried.get(approach, 0))
    return stream.pick([cost for cost in _COSTS[approach] if open_to.get(cost, True)] or ["tension"])


def _prize(game: Game[Any], command: Command, aim: Aim, name: str) -> str:
    world, obstacle = game.world, game.world.here.obstacle
    if aim == "goal" and obstacle:
        if obstacle.progress + 1 < obstacle.need:
            return f"progress ({obstacle.progress + 1} of {obstacle.need})"
        if world.in_finale:
            return "you win the adventure"
        return "the scene is won, and " + (
            "a thread moves" if world.here.thread else "a clue" if world.plot else "loot"
        )
    if aim == "thread":
        return f"a thread moves: {world.threads[command.target].name}"
    return {
        "threat": "their nerve is shaken" if game.fight else "there is no fight",
        "person": f"{name} warms to you",
        "recruit": f"{name} joins you",
        "search": "you find something",
        "heal": "some harm is mended",
        "nothing": "it works, but brings the goal no nearer",
    }[aim]
