"""Replaying a campaign from its seed, to show that its log is what the rules give."""

import copy
from collections.abc import Iterator

from oracle.campaign.changes import Json, apply_changes, changes_between
from oracle.campaign.playing import effect_of, game_from, rules_of
from oracle.campaign.store import Entry, Store, reading
from oracle.engine.tape import Tape
from oracle.errors import OracleError
from oracle.solo.turn import run_turn


def differences(store: Store) -> Iterator[str]:
    """Each turn is rerun from the state that the log gives before it, so one difference does not cause others."""
    state: Json = {}
    seed, setup = store.get("seed"), store.get("setup")
    commands = number = 0
    for entry in store.entries():
        if entry.turn.number != number:
            yield f"Turn {number} is missing from the log."
            return
        if trouble := _replay(store, state, setup, entry, seed, commands):
            yield f"Turn {number}: {trouble}"
        with reading(f"turn {number}"):
            state = apply_changes(state, copy.deepcopy(entry.effect.changes))
        commands, number = commands + entry.turn.command.counts, number + 1
    if changes_between(state, store.state()):
        yield "The saved state is not the one that the log gives."


def _replay(store: Store, state: Json, setup: Json, entry: Entry, seed: int, commands: int) -> str:
    game, turn, tape = game_from(state or {"setup": setup}), entry.turn, Tape.model_validate(entry.tape)
    under = f" (played under rules {entry.rules}, checked under {rules_of(game)})" * (entry.rules != rules_of(game))
    try:
        result = run_turn(game, turn.command, store, seed=seed, number=commands, tape=tape, replaying=True)
    except (OracleError, ValueError, LookupError) as error:
        return f"it cannot be replayed{under}: {error}"
    if result.question:
        return f"the rules ask a question that the log does not answer{under}."
    if result.tape.dice != tape.dice:
        return f"the seed gives the dice {result.tape.dice}, but the log has {tape.dice}{under}."
    if result.events != turn.events:
        return f"the rules give other events than the log has{under}."
    if effect_of(state, game.model_dump(mode="json"), result) != entry.effect:
        return f"the rules leave the game in another state than the log has{under}."
    return ""
