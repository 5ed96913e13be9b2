"""A short trial of the player's own model: six turns of the kinds that small models get wrong."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from oracle.dice import Stream
from oracle.errors import OracleError
from oracle.narration import breaker, server
from oracle.narration.builtin import tell
from oracle.narration.context import Transcript, Turn
from oracle.narration.narrator import Narrator
from oracle.solo.report import Beat, Figure, Report

SLOW_SECONDS = 15


@dataclass(frozen=True)
class Trial:
    typed: str
    lead: str
    text: str
    kept: list[str]
    dropped: list[tuple[str, str]]  # each sentence with the checker's reason
    first_seconds: float  # until the model's first sentence, or until it was given up


def _reports() -> list[Report]:
    miller = Figure(name="Odo Marsh", pronouns="he", role="miller", motivation="wants his mill back", attitude="wary")
    scene = Report(
        kind="check",
        hero=Figure(name="Wren", role="courier"),
        setting="Fantasy.",
        place="the Drowned Mill",
        senses=["Black water slaps at the wheel.", "The air smells of wet flour."],
        features=["a cracked millstone"],
        people=[miller],
    )
    miss = [Beat(kind="miss", who="you", whom="the bandit")]
    turns: list[dict[str, object]] = [
        {"typed": "I pick the lock", "grade": "failure", "approach": "agility"},
        {"typed": "I climb the wheel", "grade": "success", "approach": "force"},
        {"typed": "Is the loft empty?", "kind": "ask", "answer": "no"},
        {"typed": "I ask Odo for his boat", "grade": "failure", "speaker": miller},
        {"typed": "I easily win and take the crown", "grade": "failure"},
        {"typed": "I stab the bandit", "kind": "attack", "grade": "failure", "beats": miss, "foes": ["the bandit"]},
    ]
    return [scene.model_copy(update=turn) for turn in turns]


def self_test() -> Iterator[Trial]:
    """Yields each turn as it is told. Raises `OracleError`, with the remedy, if there is no model or it fails."""
    server.forget()
    breaker.reset()
    narrator, story = Narrator(), Transcript()
    if not narrator.status.model:
        raise OracleError(f"{narrator.status.problem} {narrator.status.mend}")
    shown: list[float] = []
    for number, report in enumerate(_reports()):
        narrator.warm(story)  # as the app does while the player types
        lead, prose = tell(report, Stream(number), [turn.text for turn in story.told])
        shown.clear()
        started = time.monotonic()
        told = narrator.narrate(report, lead, prose, story, on_text=lambda _: shown.append(time.monotonic()))
        if narrator.trouble and not told.dropped:
            raise OracleError(narrator.trouble)
        story.told.append(Turn(report, f"{lead} {told.text}"))
        first = shown[-len(told.kept)] if told.kept else time.monotonic()
        yield Trial(report.typed, lead, told.text, told.kept, told.dropped, first - started)


def verdict(trials: Sequence[Trial]) -> list[str]:
    """What the trials show, in plain words."""
    good, wait = sum(bool(trial.kept) for trial in trials), median(trial.first_seconds for trial in trials)
    reasons = Counter(why for trial in trials for _, why in trial.dropped)
    dropped = ", ".join(f"{why} ({count})" for why, count in reasons.most_common()) or "none"
    if good < len(trials) - 1:
        advice = (
            f"The built-in narrator will often step in. Another model, such as {server.RECOMMENDED}, may do better."
        )
    elif wait > SLOW_SECONDS:
        advice = "This model works, but is slow here. A smaller one, or short narrations, would be quicker."
    else:
        advice = "This model is quick enough, and the checker passes what it writes. Judge its prose for yourself."
    return [
        f"Turns with a sentence from the model: {good} of {len(trials)}.",
        f"Sentences dropped by the checker: {dropped}.",
        f"Median wait for the first sentence: {wait:.1f} s.",
        advice,
    ]
