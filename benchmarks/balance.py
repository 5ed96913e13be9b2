"""How a game's house rules are balanced: `python benchmarks/balance.py [GAME...]`. Seeded, so it repeats."""

import sys
from statistics import mean
from typing import Any

from oracle.dice import Stream
from oracle.engine import APPROACHES, SUCCESSES, Attempt, Concept, Knack, Play, Rank, System
from oracle.engine.fights import run_fight, start_fight
from oracle.engine.params import defaults
from oracle.engine.registry import load_system, system_ids

TRIALS = 100
FIGHTS: list[tuple[int, int, Rank]] = [
    (1, 1, "minion"),
    (1, 2, "minion"),
    (1, 1, "regular"),
    (1, 1, "major"),
    (4, 4, "major"),
]


def someone(game: System[Any], level: int, rank: Rank, stream: Stream) -> Any:
    """Like the roles in the tables: three knacks, the first of the character's own approach."""
    approaches = stream.sample(APPROACHES, 3)
    knacks = [Knack(name=approach.title(), approach=approach) for approach in approaches]
    return game.generate(Concept(name="A", role="drifter", approach=approaches[0], knacks=knacks), level, rank, stream)


def checks(game: System[Any]) -> str:
    rows = []
    for trial in range(TRIALS):
        hero = someone(game, 1, "hero", Stream(trial))
        play, attempts = Play(game, {"hero": hero}, Stream(trial)), [Attempt(approach=a) for a in APPROACHES]
        odds = [game.odds(play, hero, attempt, defaults(game.propose(play, hero, attempt))) for attempt in attempts]
        rows.append([float(sum(each.get(grade, 0) for grade in SUCCESSES)) for each in odds])
    return ", ".join(f"{mean(pick(row) for row in rows):.0%}" for pick in (max, mean, min))


def fights(game: System[Any], level: int, heroes: int, foes: int, rank: Rank) -> str:
    won = rounds = 0
    for trial in range(TRIALS):
        stream = Stream(trial, level, heroes, foes, rank)
        fighters = [someone(game, level, "hero" if n < heroes else rank, stream) for n in range(heroes + foes)]
        for n, who in enumerate(fighters):
            who.id, who.side = str(n), "party" if n < heroes else "foes"
        play = Play(game, {who.id: who for who in fighters}, stream, telling=False)
        fight = start_fight(play, fighters, ["the door", "the hall", "the stair"])
        won += run_fight(play) == "won"
        rounds += fight.round
    return f"{won / TRIALS:.0%} in {rounds / TRIALS:.1f}"


if __name__ == "__main__":
    print("| Game | Level | Medium check: best, mean, worst |", *(f"{h} v {n} {rank} |" for h, n, rank in FIGHTS))
    print("| --- " * (3 + len(FIGHTS)) + "|")
    for system in map(load_system, sys.argv[1:] or system_ids()):
        for at in (1, 5):
            cells = [system.name, at, checks(system) if at == 1 else "", *(fights(system, at, *f) for f in FIGHTS)]
            print("|", *(f"{cell} |" for cell in cells))
