"""Running one command, from the rule that it names to the report that a narrator gets."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from oracle.engine import Event
from oracle.engine.fights import run_fight
from oracle.engine.registry import system_for
from oracle.engine.tape import Question, Suspended, Tape, TapedPlay
from oracle.errors import Illegal
from oracle.solo import adventure, cast, checks, conflict, deeds, defeat, edits, places, questions, scenes
from oracle.solo.command import Command, Verb
from oracle.solo.master import Master
from oracle.solo.records import Memory, Record, live_records
from oracle.solo.report import Report
from oracle.solo.reporting import report_on
from oracle.solo.world import Game


def _milestone(gm: Master, command: Command) -> None:
    if gm.play.fight:
        raise Illegal("Finish the fight first.")
    adventure.reach_milestone(gm, beyond_cap=True)
    gm.report["opening"] = "You have reached a milestone."


def _note(gm: Master, command: Command) -> None:
    gm.report["opening"] = command.text


_RULES: dict[Verb, Callable[[Master, Command], None]] = {
    "begin": adventure.begin,
    "sequel": adventure.sequel,
    "check": checks.check,
    "attack": conflict.attack,
    "act": conflict.act,
    "encounter": conflict.encounter,
    "ask": questions.ask,
    "story": lambda gm, command: None,
    "talk": cast.talk,
    "meet": cast.meet,
    "travel": scenes.travel,
    "rest": deeds.rest,
    "session": deeds.new_session,
    "take": deeds.take,
    "give": deeds.give,
    "use": deeds.use,
    "buy": deeds.buy,
    "milestone": _milestone,
    "note": _note,
    "edit": edits.edit,
}


@dataclass(frozen=True)
class Result:
    """A finished turn has a report. One that waits for an answer has a question."""

    tape: Tape
    events: list[Event]
    records: dict[str, Record | None]
    report: Report | None = None
    question: Question | None = None


def run_turn(
    game: Game[Any],
    command: Command,
    memory: Memory,
    *,
    seed: int,
    number: int,
    tape: Tape,
    auto: bool = False,
    replaying: bool = False,
) -> Result:
    """Change `game` in place. If this raises or suspends, the caller must throw `game` away."""
    play = TapedPlay(
        system_for(game.setup),
        game.characters,
        game.fight,
        seed=seed,
        number=number,
        tape=tape,
        faces=command.faces,
        auto=auto,
        own_dice=game.own_dice,
        replaying=replaying,
    )
    gm = Master(game, play, memory, seed)
    known = live_records(game)
    actor = gm.actor(command) if game.world.hero else None
    if actor and gm.system.status(game.hero) == "dead" and not game.fight and command.counts and command.do != "sequel":
        raise Illegal(f"{game.hero.name} is dead. Go on with a successor, or undo.")
    try:
        _RULES[command.do](gm, command)
        _settle(gm)
    except Suspended as waiting:
        game.fight = play.fight
        return Result(play.tape, play.events, {}, question=waiting.question)
    game.fight = play.fight
    if play.faces:
        gm.note(f"No die was needed for: {', '.join(map(str, play.faces))}.")
    changed = {key: record for key, record in live_records(game).items() if known.get(key) != record}
    report = report_on(gm, command, actor if actor and command.do != "sequel" else game.hero)
    return Result(play.tape, play.events, changed | gm.records, report)


def _settle(gm: Master) -> None:
    """Let everyone else act, and leave the player with something to do."""
    if gm.play.fight and run_fight(gm.play) is None:
        return
    if gm.fight:
        conflict.after_fight(gm, gm.fight)
    defeat.tend_the_fallen(gm)
    if gm.system.status(gm.game.hero) == "dead":
        return
    defeat.follow_ailments(gm)
    adventure.keep_time(gm)
    world = gm.world
    if not world.here.obstacle and (world.plot or not world.adventure) and all(p.thread for p in world.leads.values()):
        places.open_leads(gm)
