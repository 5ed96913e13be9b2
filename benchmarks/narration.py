"""Runs of the model narrator. Each appends to benchmarks/raw/, which `narration_judge` scores.

python -m benchmarks.narration dev|faithful|overhead MODEL [COUNT]
"""

import sys
import time
from dataclasses import asdict
from itertools import islice

import ollama

from benchmarks.narration_cases import THREADS, each_scene, long_story, note
from oracle.dice import Stream
from oracle.narration import link
from oracle.narration.builtin import tell
from oracle.narration.context import Transcript, Turn
from oracle.narration.narrator import SAMPLING, Narration, Narrator
from oracle.narration.preferences import load_preferences
from oracle.solo.report import Report

SAMPLING.update(THREADS)


def narrator(model: str) -> Narrator:
    return Narrator(load_preferences().model_copy(update={"model": model, "patience": 900}))


def built_in(report: Report, story: Transcript) -> tuple[str, str]:
    return tell(report, Stream(report.place, len(story)), [turn.text for turn in story.told[-50:]])


def play(model: str, report: Report, story: Transcript) -> tuple[Narration, dict[str, object]]:
    """Narrate one turn and add it to the story. `first` is the wait for the model's own first sentence."""
    start, shown = time.perf_counter(), []
    lead, prose = built_in(report, story)
    told = narrator(model).narrate(report, lead, prose, story, on_text=lambda _: shown.append(time.perf_counter()))
    whole = time.perf_counter() - start
    story.told.append(Turn(report, f"{lead} {told.text}"))
    first = shown[-len(told.kept)] - start if told.kept else whole
    return told, asdict(told) | {"lead": lead, "first": first, "whole": whole}


def faithful(model: str, turns: int = 120, cases: str = "held-out") -> None:
    def scene(opening, turns):
        story = Transcript()
        story.told.append(Turn(opening, " ".join(built_in(opening, story))))
        for case in turns:
            told, result = play(model, case.report, story)
            print(f"{result['lead']} | {told.text}", *told.dropped, sep="\n    ", flush=True)
            yield result

    each_scene(f"{'ours' if cases == 'held-out' else cases}-{model}", cases, turns, scene)


def overhead(model: str, turns: int = 30) -> None:
    """A turn, then its requests again from the bare client, cut at the same token, from the same cache."""
    SAMPLING["temperature"] = 0
    client, stream = ollama.Client(trust_env=False), link.stream
    requests: list[tuple[list[link.Message], list[str]]] = []

    def recorded(url, name, messages, *rest):
        requests.append((messages, []))
        for piece in stream(url, name, messages, *rest):
            requests[-1][1].append(piece)
            yield piece

    link.stream = recorded
    source = long_story(5)
    story = Transcript([Turn(report, text) for report, text in islice(source, 2)])
    for report, _ in islice(source, turns):
        narrator(model).warm(story)
        requests.clear()
        _, result = play(model, report, Transcript(story.told[:]))
        made = requests[:]
        narrator(model).warm(story)
        start = time.perf_counter()
        for messages, pieces in made:
            options = SAMPLING | {"num_ctx": link.CONTEXT, "num_predict": len(pieces)}
            client.chat(model, [{"role": r, "content": c} for r, c in messages], options=options, keep_alive="1h")
        bare = time.perf_counter() - start
        note(f"overhead-{model}", ours=result["whole"], bare=bare)


if __name__ == "__main__":
    name, model, *count = sys.argv[1:]
    if name == "dev":
        faithful(model, *map(int, count or ["30"]), cases="dev")
    else:
        {"faithful": faithful, "overhead": overhead}[name](model, *map(int, count))
