"""How often the reader understands a line, and how fast: python benchmarks/reader.py [FILE.tsv ...] [--misses]

Each row holds a line, its kind and, for a check, the approaches that would be fair, separated by "/".
Spindle's abilities may stand for the approaches. A line is right if its kind is, and a check's approach too.
"""

import argparse
import csv
from collections import Counter
from pathlib import Path
from statistics import median
from time import process_time

from oracle.engine import APPROACHES
from oracle.solo.reader import MAX_LENGTH, read
from oracle.solo.reader.lexicon import lexicon
from oracle.solo.reading import Reading, Surroundings

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
AS_APPROACH = dict(zip(ABILITIES, APPROACHES, strict=True))
KINDS = ("check", "attack", "ask", "rest", "story")


def cases(file: Path) -> list[tuple[str, str, set[str]]]:
    with file.open(encoding="utf-8-sig", newline="") as lines:
        rows = [[*row, "", ""] for row in csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)]
    return [
        (text, kind.strip().lower(), {AS_APPROACH.get(n, n) for n in fair.lower().replace("/", " ").split()})
        for text, kind, fair, *_ in rows
        if kind.strip().lower() in KINDS
    ]


def right(reading: Reading, kind: str, fair: set[str]) -> bool:
    return reading.kind == kind and (kind != "check" or not fair or reading.approach in fair)


def timed(text: str) -> tuple[Reading, float]:
    start = process_time()
    return read(text, Surroundings()), (process_time() - start) * 1000


def measure(file: Path, show_misses: bool) -> None:
    rows = cases(file)
    if not rows:
        raise SystemExit(f"{file} has no rows of a line, a tab and a kind.")
    hits, totals, offered, times = Counter(), Counter(), 0, []
    for text, kind, fair in rows:
        reading, took = timed(text)
        times.append(took)
        totals[kind] += 1
        hits[kind] += right(reading, kind, fair)
        offered += any(right(option, kind, fair) for option in (reading, *reading.alternatives))
        if show_misses and not right(reading, kind, fair):
            print(f"  {text} | wanted {kind} {'/'.join(sorted(fair))} | read {reading.kind} {reading.approach or ''}")
    print(f"{file.name}: {hits.total()} of {len(rows)} right ({hits.total() / len(rows):.1%}; target 90%)")
    print("  " + ", ".join(f"{kind} {hits[kind]}/{count}" for kind, count in totals.items()))
    print(f"  right or among the alternatives: {offered / len(rows):.1%}")
    print(f"  a line: median {median(times):.2f} ms, worst {max(times):.2f} ms of processor time")
    print(f"  {MAX_LENGTH:,} characters: {timed(' '.join(row[0] for row in rows)[:MAX_LENGTH])[1]:.1f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=[Path(__file__).with_name("reader_lines.tsv")])
    parser.add_argument("--misses", action="store_true", help="list the lines that were misread")
    options = parser.parse_args()
    began = process_time()
    lexicon()
    print(f"Loading the lexicon: {(process_time() - began) * 1000:.0f} ms")
    for path in options.files:
        measure(path, options.misses)
