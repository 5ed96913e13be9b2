"""The course of a fight in any game: turns, nerve and endings."""

from collections.abc import Sequence

from oracle.engine.actions import Move
from oracle.engine.params import accept_all
from oracle.engine.play import Fight, FightResult, Play, S
from oracle.errors import Illegal

MAX_ROUNDS = 30


def start_fight(
    play: Play[S], fighters: Sequence[S], zones: Sequence[str], *, breaking_point: int = 0, opener: S | None = None
) -> Fight:
    """Set the fight up, and begin its first turn. Whoever starts it goes first; the order runs on from them."""
    fight = play.fight = Fight(order=[c.id for c in fighters], zones=list(zones), breaking_point=breaking_point)
    play.system.begin_fight(play, fight)
    if opener:
        first = fight.order.index(opener.id)
        fight.order = fight.order[first:] + fight.order[:first]
    _begin_turn(play, fight)
    return fight


def whose_turn(play: Play[S]) -> S | None:
    return play.characters[play.fight.order[play.fight.turn]] if play.fight else None


def take_action(play: Play[S], actor: S, move: Move) -> None:
    """Check a move against what is on offer, and perform it. Missing arguments take their defaults."""
    require_able(play, actor)
    offered = play.system.actions(play, actor)
    action = next((action for action in offered if action.id == move.action), None)
    if action is None:
        choices = ", ".join(action.id for action in offered) or "none"
        raise Illegal(f"{actor.name} cannot do {move.action!r} now. Actions on offer: {choices}.")
    play.system.perform(play, actor, Move(action.id, accept_all(action.params, move.args)))


def require_able(play: Play[S], actor: S) -> None:
    if (status := play.system.status(actor)) != "up":
        raise Illegal(f"{actor.name} is {status} and cannot act.")
    if (current := whose_turn(play)) and current is not actor:
        raise Illegal(f"It is {current.name}'s turn.")


def run_fight(play: Play[S]) -> FightResult | None:
    """Let the engine's characters act until it is a player's turn (None) or the fight is over."""
    fight, system = play.fight, play.system
    assert fight is not None
    while fight.result is None:
        if result := _result(play, fight):
            end_fight(play, result)
            break
        actor = play.characters[fight.order[fight.turn]]
        if fight.actions_left <= 0 or actor.id in fight.left or system.status(actor) != "up":
            _next_turn(play, fight)
        elif actor.player:
            break
        else:
            move = system.suggest(play, actor)
            assert move is not None, "a game always has a suggestion in a fight"
            system.perform(play, actor, move)
    return fight.result


def leave_fight(play: Play[S], who: S, *, yields: bool = False) -> None:
    assert play.fight is not None
    play.fight.left[who.id] = "yielded" if yields else "fled"
    play.tell(play.fight.left[who.id], who, f"{who.name} {'yields' if yields else 'flees'}.")


def end_fight(play: Play[S], result: FightResult) -> None:
    fight = play.fight
    assert fight is not None
    fight.result = result
    play.system.end_fight(play, fight)
    play.fight = None


def _result(play: Play[S], fight: Fight) -> FightResult | None:
    """The simulator asks this after every action, so it stops at the first of each side who stands."""
    standing, status = "", play.system.status
    for key in fight.order:
        fighter = play.characters[key]
        if fighter.side != standing and key not in fight.left and status(fighter) == "up":
            if standing:
                return None
            standing = fighter.side
    if standing == "party":
        return "won"
    return "fled" if any(play.characters[key].side == "party" for key in fight.left) else "lost"


def _next_turn(play: Play[S], fight: Fight) -> None:
    fight.turn += 1
    if fight.turn == len(fight.order):
        fight.turn = 0
        if fight.round == MAX_ROUNDS:
            play.tell("note", None, f"After {MAX_ROUNDS} rounds the sides disengage.")
            end_fight(play, "stalemate")
            return
        fight.round += 1
    _begin_turn(play, fight)


def _begin_turn(play: Play[S], fight: Fight) -> None:
    actor, system = play.characters[fight.order[fight.turn]], play.system
    fight.actions_left = system.actions_per_turn
    if actor.id in fight.left:
        return
    system.begin_turn(play, actor)
    if fight.breaking_point and actor.side == "foes" and not actor.player and system.status(actor) == "up":
        foes = [c for key in fight.order if (c := play.characters[key]).side == "foes"]
        health = sum(system.health(foe) for foe in foes if foe.id not in fight.left)
        if health * 100 <= fight.breaking_point * len(foes):
            leave_fight(play, actor, yields=actor.concept.nature == "person" and actor.rank != "minion")
