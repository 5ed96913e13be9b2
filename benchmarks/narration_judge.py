"""Score a faithfulness run with facebook/bart-large-mnli, which knows nothing of the product's checker.

It needs torch and transformers, which the product does not. It sees the model's own sentences, without the lead.
Flagged cases are printed to be read. The flags and the reading of the measured runs are in narration_data/readings.tsv.

python -m benchmarks.narration_judge ours-smollm2:1.7b
"""

import re
import sys
from functools import cache

from benchmarks.narration_cases import Case, note, raw, scenes

JUDGE = "facebook/bart-large-mnli"
SURE = 0.5
DICE = re.compile(
    r"\b(?:dice|d\d+|roll(?:s|ed)? (?:a|an|for|again)|your roll|the player|game master|result:|success:)", re.I
)
WOUND = "You are injured."


@cache
def _judge():
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    # At full precision: quantised to eight bits, it calls everything neutral.
    return AutoTokenizer.from_pretrained(JUDGE), AutoModelForSequenceClassification.from_pretrained(JUDGE).eval()


def scores(text: str, claims: list[str]) -> list[list[float]]:
    """For each claim, the chances of contradiction, neutrality and entailment."""
    tokenizer, model = _judge()
    batch = tokenizer([text] * len(claims), claims, return_tensors="pt", padding=True)
    return model(**batch).logits.softmax(-1).tolist()


def flags(case: Case, text: str) -> list[str]:
    if not text:
        return []
    report = case.report
    true = report.grade in ("success", "triumph") or report.answer.startswith("yes")
    unhurt = not any(beat.kind == "hit" and beat.whom == "you" for beat in report.beats)
    outcome, *wound = scores(text, [case.claim, WOUND] if unhurt else [case.claim])
    found = ["reverses"] if outcome[0 if true else 2] > SURE else []
    found += ["invents"] if wound and wound[0][2] > SURE else []
    return found + (["dice"] if DICE.search(text) else [])


def main(run: str) -> None:
    cases = {f"{n}.{at}": case for n, (_, scene) in enumerate(scenes("held-out")) for at, case in enumerate(scene)}
    texts = {row["case"]: " ".join(row["kept"]) if "kept" in row else row["text"] for row in raw(run)}
    judged = {row["case"]: row["flags"] for row in raw(f"judged-{run}")}
    for key in [key for key in texts if key not in judged]:
        judged[key] = flags(cases[key], texts[key])
        note(f"judged-{run}", case=key, flags=judged[key])
    for key, found in judged.items():
        if found:
            report = cases[key].report
            print(key, found, f"[{report.typed}: {report.grade or report.answer}]", texts[key])
    print(f"{len(texts)} turns, {sum(map(bool, texts.values()))} with a sentence from the model")
    print("judge: reverses", sum("reverses" in found for found in judged.values()), end=", ")
    print("other", sum(bool(set(found) - {"reverses"}) for found in judged.values()))


if __name__ == "__main__":
    main(sys.argv[1])
