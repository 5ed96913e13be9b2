"""Is a fact from turn 5 in the prompt when it bears on turn 500? No model is needed.

python -m benchmarks.narration_memory
"""

import csv
import os
import tempfile
from collections import Counter

from benchmarks.narration_cases import DATA
from oracle.campaign import Campaign, telling
from oracle.campaign.autoplay import autoplay
from oracle.narration import context
from oracle.narration.preferences import Preferences
from oracle.solo.command import Command


def main() -> None:
    with (DATA / "facts.tsv").open(encoding="utf-8", newline="") as file:
        facts = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    campaign = Campaign.create("Memory", seed=1)
    list(autoplay(campaign, 4))
    entries = [{"name": fact["name"], "text": fact["text"]} for fact in facts]
    campaign.play(Command(do="edit", thing="records", data={"entries": entries}))
    *_, last = autoplay(campaign, 494, endless=True)
    story, found, recalled = telling.story(campaign), Counter(), 0
    prefix = context.prefix(story, Preferences())
    for fact in facts:
        report = last.report.model_copy(
            update={"typed": fact["typed"], "new_scene": False, "speaker": None, "target": ""}
        )
        recalled += len(story.recall(report))
        if fact["text"] in context.plain(" ".join([*(text for _, text in prefix), context.cue(report, story, prefix)])):
            found[fact["set"]] += 1
        else:
            print("missed:", fact["typed"], "->", fact["text"])
    print(f"turn {len(story)}, {len(campaign.records())} records: in the prompt, of 40 in each set: {dict(found)}")
    print(f"{recalled / len(facts):.1f} records in a prompt, on average")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["ORACLE_HOME"]:
        main()
