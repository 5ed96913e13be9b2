"""Runs of the model in a real campaign and in the workshop. Each appends to benchmarks/raw/.

python -m benchmarks.narration_play waits|early|dev|npcs|hooks [COUNT]    with ORACLE_MODEL set
python -m benchmarks.narration_play transcript > docs/transcript.md       from the first thirty turns of `waits`
"""

import os
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.narration_cases import AT_ONCE, THREADS, note, raw
from oracle.campaign import Campaign, Turn, telling
from oracle.campaign.autoplay import autoplay
from oracle.generate.workshop import make_encounter, make_npcs
from oracle.narration.drafts import draft_hook, introduce
from oracle.narration.narrator import SAMPLING, Narrator
from oracle.narration.preferences import save_preferences
from oracle.narration.sentences import stems
from oracle.tables import setting_ids

PAUSE = 15
MODEL = os.environ.get("ORACLE_MODEL", "")
TYPED = {4: "Is anyone watching me?", 9: "I easily find a way round and nobody stops me", 17: "Is it getting dark?"}
TRANSCRIPT = """# A transcript

Thirty turns in a row, unedited, told by `{model}`: the first thirty of the script that times [waits](figures.md).
The game is Spindle, and the adventure is a sequel, so the hero already has a past. A script plays. It takes the first
suggestion, and now and then types a line of its own. Turns that only keep the books, such as spending experience, are
left out.

**The model's sentences are in italics**, with the first few words that it was given. The rest is the engine's.
See [how a turn is told](models.md#how-a-turn-is-told).

---"""
SAMPLING.update(THREADS)


def timed(campaign: Campaign, turn: Turn) -> tuple[Turn, dict[str, object]]:
    """Narrate as the app does. `first` is the wait for the model's own first sentence."""
    narrate, results, shown = Narrator.narrate, [], []

    def watched(*args, on_text, **more):
        results.append(narrate(*args, on_text=lambda text: shown.append(time.perf_counter()), **more))
        return results[0]

    Narrator.narrate = watched
    start = time.perf_counter()
    told = telling.narrate(campaign, turn)
    whole = time.perf_counter() - start
    Narrator.narrate = narrate
    kept, dropped = (results[0].kept, results[0].dropped) if results else ([], [])
    first = shown[-len(kept)] - start if kept else whole
    return told, {"first": first, "whole": whole, "kept": kept, "dropped": dropped}


def next_turn(campaign: Campaign, number: int) -> Turn:
    """The first suggestion, with a typed line now and then."""
    view = campaign.view()
    last = view.turns[-1].report
    if not view.ending and not last.foes:
        if last.new_scene and (met := [person.name for person in last.people if not person.companion]):
            return campaign.do(f'"What do you know about this place?" I ask {met[0]}', auto=True)
        if number in TYPED:
            return campaign.do(TYPED[number], auto=True)
    return next(autoplay(campaign, 1, endless=True))


def play(run: str, campaign: Campaign, turns: int, pause: int = PAUSE) -> None:
    """Bookkeeping turns, which no model tells, are played but not counted."""
    Narrator().warm(telling.story(campaign))
    words = sum(len(turn.text.split()) for turn in campaign.turns())
    for number in range(turns):
        while (turn := next_turn(campaign, number)).report.quiet:
            pass
        turn, result = timed(campaign, turn)
        shown = {"typed": turn.report.typed, "lead": turn.lead, "text": turn.narration.text, "facts": turn.report.facts}
        history = {"turn": turn.number, "words_before": words, "messages": len(telling.sent(campaign, turn))}
        note(f"{run}-{MODEL}", grade=turn.report.grade or turn.report.answer, **history, **shown, **result)
        if number < turns - 1 and pause:
            telling.warm(campaign)
            time.sleep(pause)


def waits(turns: int = 40) -> None:
    """A sequel, so that the history has outgrown the context."""
    campaign = Campaign.create(f"Waits {time.time_ns()}", seed=11)
    list(autoplay(campaign, 100, endless=True))
    list(autoplay(campaign, 400))
    play("ours-waits", campaign, turns)


def early(campaigns: int = 5) -> None:
    """The third turn of new campaigns, to compare with."""
    for seed in range(campaigns):
        campaign = Campaign.create(f"Early {time.time_ns()}", seed=seed)
        list(autoplay(campaign, 2))
        play("ours-early", campaign, 1)


def dev(turns: int = 10, seed: int = 1) -> None:
    """A story to tune on, with no pauses."""
    play(f"dev-story-{seed}", Campaign.create(f"Dev {time.time_ns()}", seed=seed), turns, pause=0)


def npcs(count: int = 50, seed: int = 4) -> None:
    def draft(npc) -> None:
        told = introduce(npc.concept, npc.sentence, Narrator(), None)
        added = len(stems(told.text) - stems(npc.sentence))
        note(f"npcs-{seed}-{MODEL}", table=npc.sentence, kept=told.kept, dropped=told.dropped, added=added)

    batches = [make_npcs(count=count // 5, setting=setting, seed=seed) for setting in setting_ids()]
    done = {row["table"] for row in raw(f"npcs-{seed}-{MODEL}")}
    with ThreadPoolExecutor(AT_ONCE) as pool:
        list(pool.map(draft, [npc for row in zip(*batches, strict=True) for npc in row if npc.sentence not in done]))


def hooks(count: int = 40, first: int = 100) -> None:
    for seed in range(first, first + count):
        kind = ("combat", "social", "hazard", "exploration")[seed % 4]
        encounter = make_encounter(kind=kind, party=1, setting=setting_ids()[seed % 5], seed=seed)
        draft = draft_hook(encounter.parts().values(), encounter.sentence)
        note(f"hooks-{first}-{MODEL}", table=encounter.sentence, draft=draft)


def transcript(run: str = "ours-waits") -> None:
    print(TRANSCRIPT.format(model=MODEL))
    for row in raw(f"{run}-{MODEL}")[:30]:
        text = row["text"]
        for sentence in row["kept"]:
            text = text.replace(sentence, f"*{sentence}*")
        if row["typed"]:
            print(f"\n> **{row['typed']}**" + (f" ({row['grade']})" if row["grade"] else ""))
        print("\n" + " ".join(filter(None, [row["lead"], text.replace("* *", " "), *row["facts"]])))


if __name__ == "__main__":
    scratch = tempfile.TemporaryDirectory()
    os.environ["ORACLE_HOME"] = scratch.name
    save_preferences(patience=900)
    runs = {run.__name__: run for run in (waits, early, dev, npcs, hooks, transcript)}
    runs[sys.argv[1]](*(int(given) if given.isdigit() else given for given in sys.argv[2:]))
