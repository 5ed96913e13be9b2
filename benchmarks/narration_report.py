"""The narration figures: faithfulness from narration_data/readings.tsv, and the rest from benchmarks/raw/.

python -m benchmarks.narration_report [MODEL]
"""

import sys
from collections import Counter
from itertools import pairwise
from statistics import median

from benchmarks.narration_cases import raw, readings


def faithfulness() -> None:
    print("| Run | Turns | Model kept | Reversed, judge | Reversed, read | Other, judge | Other, read |")
    print("| --- " * 7 + "|")
    rows = readings()
    for run in dict.fromkeys(row["run"] for row in rows):
        turns = [row for row in rows if row["run"] == run]
        faults = [[set(turn[column].split()) for turn in turns] for column in ("judge", "read")]
        counts = [sum(bool(turn["text"]) for turn in turns)]
        counts += [sum("reverses" in found for found in column) for column in faults]
        counts += [sum(bool(found - {"reverses", "nonsense"}) for found in column) for column in faults]
        print(f"| {run} | {len(turns)} |", *(f"{count} ({count / len(turns):.1%}) |" for count in counts))
    muddled = Counter(row["run"] for row in rows if "nonsense" in row["read"])
    print("\nMakes little sense, in the runs that were read for it:", dict(muddled))


def waits(model: str) -> None:
    medians = {}
    print("\n| Run | Turns | First sentence, median | Worst | Whole turn, median | Worst | Highest load |")
    print("| --- " * 7 + "|")
    for run in ("baseline-waits", "ours-waits", "ours-early"):
        if rows := raw(f"{run}-{model}"):
            first, whole = ([row[key] for row in rows] for key in ("first", "whole"))
            medians[run] = median(first)
            seconds = (f"{figure:.1f} s |" for figure in (median(first), max(first), median(whole), max(whole)))
            print(f"| {run} | {len(rows)} |", *seconds, f"{max(row['load'] or 0 for row in rows)} |")
    print()
    if ours := raw(f"ours-waits-{model}"):
        trims = sum(after["messages"] < before["messages"] for before, after in pairwise(ours))
        kept = sum(bool(row["kept"]) for row in ours)
        print(f"Ours: {ours[0]['words_before']} words of history, {trims} trims, {kept} turns with the model's words")
        for other, target in (("baseline-waits", 0.1), ("ours-early", 1.5)):
            if other in medians:
                print(f"Median wait, to {other}: {medians['ours-waits'] / medians[other]:.3f} (at most {target})")
    if ratios := [row["ours"] / row["bare"] for row in raw(f"overhead-{model}")]:
        print(f"Whole turn, to the bare model: median {median(ratios):.2f} (at most 1.1), worst {max(ratios):.2f}")


def drafts(model: str) -> None:
    if rows := raw(f"npcs-4-{model}"):
        added = [row["added"] for row in rows if row["kept"]]
        at_once = sum(bool(row["kept"]) and not row["dropped"] for row in rows)
        print(f"NPC drafts accepted: {len(added)} of {len(rows)}, {at_once} at the first try", end="; ")
        print(f"{sum(map(bool, added))} add a word to the table's sentence")
    if rows := raw(f"hooks-100-{model}"):
        print(f"Encounter drafts accepted: {sum(bool(row['draft']) for row in rows)} of {len(rows)}")


if __name__ == "__main__":
    faithfulness()
    waits(name := sys.argv[1] if len(sys.argv) > 1 else "smollm2:1.7b")
    drafts(name)
