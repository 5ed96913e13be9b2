"""Our dice against the d20 package, as ratios in one run: python benchmarks/dice.py"""

import os
import resource
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from shutil import which
from statistics import median
from tempfile import TemporaryDirectory
from timeit import timeit

import d20

from oracle.dice import Stream, parse

NOTATION = {"d20": "d20", "2d6+1": "2d6+1", "4d6kh3": "4d6kh3", "2d20kl1": "2d20kl1", "3d6!": "3d6e6", "8d6": "8d6"}


def rolling() -> None:
    """Both sides roll notation that is already parsed. Best of 15 alternating rounds.

    `total` and `roll` are set against d20's total; `text` is the roll written out, on both sides.
    """
    print("Times as fast as d20 (target: 2)\nnotation   total   roll   text")
    stream, roller = Stream(1), d20.Roller()
    for ours, theirs in NOTATION.items():
        dice, tree = parse(ours), roller.parse(theirs)
        calls = (
            lambda tree=tree: roller.roll(tree).total,
            lambda tree=tree: str(roller.roll(tree)),
            partial(dice.total, stream),
            partial(dice.roll, stream),
            lambda dice=dice: str(dice.roll(stream)),
        )
        rounds = [[timeit(call, number=300, timer=time.process_time) for call in calls] for _ in range(15)]
        peer, peer_text, total, roll, text = map(min, zip(*rounds, strict=True))
        print(f"{ours:9} {peer / total:6.1f} {peer / roll:6.1f} {peer_text / text:6.1f}")


def cpu_time(command: list[str], cache: str) -> float:
    env = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True, env=env)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def starting() -> None:
    """Whole processes, by the CPU time that they use. Median of 21 alternating runs, after one that caches bytecode."""
    oracle = which("oracle", path=Path(sys.executable).parent) or "oracle"
    commands = ([oracle, "roll", "d20"], [sys.executable, "-c", "import d20; print(d20.roll('d20'))"])
    with TemporaryDirectory() as cache:
        _, *rounds = [[cpu_time(command, cache) for command in commands] for _ in range(22)]
    ours, peer = map(median, zip(*rounds, strict=True))
    print(f"oracle roll d20: {ours * 1000:.0f} ms. Importing d20 and rolling: {peer * 1000:.0f} ms.")
    print(f"Ratio: {ours / peer:.2f} (target: at most 1)")


if __name__ == "__main__":
    rolling()
    starting()
