"""Runs of the model in a real campaign and in the workshop. Each appends to benchmarks/raw/.

python -m benchmarks.narration_play waits|npcs|hooks [COUNT]    with ORACLE_MODEL set, and a scratch ORACLE_HOME
python -m benchmarks.narration_play transcript                  prints the first thirty turns of `waits`
"""

import os
import sys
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
        if last.people and last.new_scene:
            return campaign.do(f'"What do you know about this place?" I ask {last.people[0].name}', auto=True)
        if number in TYPED:
            return campaign.do(TYPED[number], auto=True)
    return next(autoplay(campaign, 1, endless=True))


def play(run: str, campaign: Campaign, turns: int) -> None:
    Narrator().warm(telling.story(campaign))
    for number in range(turns):
        turn, result = timed(campaign, next_turn(campaign, number))
        shown = {"typed": turn.report.typed, "lead": turn.lead, "text": turn.narration.text, "facts": turn.report.facts}
        messages = len(telling.sent(campaign, turn))
        note(f"{run}-{MODEL}", turn=turn.number, messages=messages, grade=turn.report.grade, **shown, **result)
        if number < turns - 1:
            telling.warm(campaign)
            time.sleep(PAUSE)


def waits(turns: int = 40) -> None:
    """A sequel, so that the history has outgrown the context."""
    campaign = Campaign.create(f"Waits {time.time_ns()}", seed=11)
    list(autoplay(campaign, 400))
    print("words of history:", sum(len(turn.text.split()) for turn in campaign.turns()), flush=True)
    play("ours-waits", campaign, turns)


def early(campaigns: int = 3) -> None:
    """The third turn of new campaigns, to compare with."""
    for seed in range(campaigns):
        campaign = Campaign.create(f"Early {time.time_ns()}", seed=seed)
        list(autoplay(campaign, 2))
        play("ours-early", campaign, 1)


def npcs(count: int = 50, seed: int = 2) -> None:
    def draft(npc) -> None:
        told = introduce(npc.concept, npc.sentence, Narrator(), None)
        added = len(stems(told.text) - stems(npc.sentence))
        note(f"npcs-{seed}-{MODEL}", table=npc.sentence, kept=told.kept, dropped=told.dropped, added=added)

    batches = [make_npcs(count=count // 5, setting=setting, seed=seed) for setting in setting_ids()]
    with ThreadPoolExecutor(AT_ONCE) as pool:
        list(pool.map(draft, [npc for row in zip(*batches, strict=True) for npc in row]))


def hooks(count: int = 10) -> None:
    for seed in range(count):
        kind = ("combat", "social", "hazard", "exploration")[seed % 4]
        encounter = make_encounter(kind=kind, party=1, setting=setting_ids()[seed % 5], seed=seed)
        note(
            f"hooks-{MODEL}", table=encounter.sentence, draft=draft_hook(encounter.parts().values(), encounter.sentence)
        )


def transcript() -> None:
    for row in raw(f"ours-waits-{MODEL}")[:30]:
        text = row["text"]
        for sentence in row["kept"]:
            text = text.replace(sentence, f"*{sentence}*")
        print(f"**> {row['typed']}**" + (f" ({row['grade']})" if row["grade"] else "") if row["typed"] else "**>**")
        print("", " ".join(filter(None, [row["lead"], text.replace("* *", " "), *row["facts"]])), "", sep="\n")


if __name__ == "__main__":
    save_preferences(patience=900)
    runs = {"waits": waits, "early": early, "npcs": npcs, "hooks": hooks, "transcript": transcript}
    runs[sys.argv[1]](*map(int, sys.argv[2:]))
