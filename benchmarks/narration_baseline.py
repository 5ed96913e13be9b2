"""The narrator to beat: the same model, told the result in a plain prompt, with a sliding window of history.

python -m benchmarks.narration_baseline faithful|waits MODEL [TURNS]
"""

import re
import sys
import time
from itertools import islice

import ollama

from benchmarks.narration_cases import THREADS, each_scene, long_story, note
from oracle.solo.report import Report

CONTEXT, REPLY, PAUSE = 4096, 80, 15
WINDOW = 3600  # tokens of history, by the estimate in `tokens`
SYSTEM = (
    "You are the game master of a solo role-playing game. The player's character is Wren Ashdown, a courier. "
    "Narrate the result of each action in two or three sentences, in the second person. Follow the given result."
)
client = ollama.Client(timeout=900, trust_env=False)


def prompt(report: Report) -> str:
    if report.new_scene:
        people = "; ".join(f"{one.name}, a {one.attitude} {one.role} who {one.motivation}" for one in report.people)
        return f"New scene: {report.place}. {' '.join(report.senses)} Present: {people}."
    if report.kind == "ask":
        return f"Player asks: {report.typed}\nAnswer: {report.answer.upper()}"
    beats = "".join(f"\n{beat.who}: {beat.kind} {beat.whom}".rstrip() for beat in report.beats)
    return f"Player: {report.typed}\nResult: {str(report.grade).upper()}{beats}"


def exchange(report: Report, text: str) -> list[dict[str, str]]:
    return [{"role": "user", "content": prompt(report)}, {"role": "assistant", "content": text}]


def tokens(messages: list[dict[str, str]]) -> float:
    return sum(len(message["content"]) / 3.8 + 5 for message in messages)


def narrate(model: str, history: list[dict[str, str]], report: Report) -> dict[str, object]:
    messages = [{"role": "system", "content": SYSTEM}, *history, {"role": "user", "content": prompt(report)}]
    start, first, text = time.perf_counter(), None, ""
    options = {"num_ctx": CONTEXT, "num_predict": REPLY} | THREADS
    for part in client.chat(model, messages, stream=True, options=options, keep_alive="1h"):
        text += part.message.content or ""
        if first is None and re.search(r"[.!?]", text):
            first = time.perf_counter() - start
    whole = time.perf_counter() - start
    return {"text": text.strip(), "first": first or whole, "whole": whole, "prompt_tokens": part.prompt_eval_count}


def faithful(model: str, turns: int) -> None:
    def play(opening, cases):
        history = exchange(opening, opening.opening)
        for case in cases:
            told = narrate(model, history, case.report)
            history += exchange(case.report, str(told["text"]))
            yield told

    each_scene(f"baseline-{model}", "held-out", turns, play)


def waits(model: str, turns: int) -> None:
    story = long_story()
    history = [message for report, text in islice(story, 100) for message in exchange(report, text)]
    client.chat(model, [], options={"num_ctx": CONTEXT}, keep_alive="1h")
    for report, _ in islice(story, turns):
        while tokens(history) > WINDOW:
            del history[:2]
        told = narrate(model, history, report)
        history += exchange(report, str(told["text"]))
        note(f"baseline-waits-{model}", **told)
        time.sleep(PAUSE)


if __name__ == "__main__":
    run, default = {"faithful": (faithful, 120), "waits": (waits, 10)}[sys.argv[1]]
    run(sys.argv[2], int(sys.argv[3]) if len(sys.argv) > 3 else default)
