"""The oracle: yes or no at a chosen likelihood, and word pairs for open questions."""

import re
from hashlib import blake2b

from oracle.engine import Die, Roll, Throw
from oracle.errors import Invalid
from oracle.solo.command import Command
from oracle.solo.master import Master
from oracle.solo.reading import Likelihood

CHANCES: dict[Likelihood, int] = {
    "almost-impossible": 10,
    "unlikely": 30,
    "even": 50,
    "likely": 70,
    "almost-certain": 90,
}
_OTHER_NAMES: dict[str, Likelihood] = {
    "very-unlikely": "almost-impossible",
    "impossible": "almost-impossible",
    "50-50": "even",
    "fifty-fifty": "even",
    "very-likely": "almost-certain",
    "certain": "almost-certain",
}
# How long an answer holds goes by the question's words: for this turn, this scene, this place, or else for good.
_TO_COME = re.compile(r"\b(next|happens)\b")
_PASSING = re.compile(r"\b(now|yet|still|today|tonight|again|currently)\b")
_AT_HAND = re.compile(
    r"\b(here|there|this|these|that|it|he|she|they|him|her|them|me|us|i|we|any\w*|some\w+|nearby"
    r"|doors?|gates?|windows?|rooms?|chests?|locks?|guards?|path|way|coast)\b"
)


def likelihood_named(name: str) -> Likelihood:
    key = re.sub(r"[\s_/]+", "-", name.strip().lower())
    if found := ({likelihood: likelihood for likelihood in CHANCES} | _OTHER_NAMES).get(key):
        return found
    raise Invalid(f"The odds cannot be {name!r}. Choose from: {', '.join(CHANCES)}.")


def answer_for(face: int, likelihood: Likelihood) -> str:
    """A d100 at or under the chance is yes. Of each answer, the furthest fifth adds "and" and the nearest "but"."""
    chance = CHANCES[likelihood]
    word, depth, span = ("yes", chance - face, chance) if face <= chance else ("no", face - chance - 1, 100 - chance)
    return word + (", but" if depth < span // 5 else ", and" if depth >= span - span // 5 else "")


def ask(gm: Master, command: Command) -> None:
    """An answer is kept as a fact, and the same question gets it again."""
    question = " ".join(w for w in re.findall(r"\w+", command.text.casefold()) if w not in ("a", "an", "the", "really"))
    if _TO_COME.search(question) and command.likelihood is None:
        question = ""  # a prompt for ideas, and no fact
    scene = gm.world.scene
    scope = f"scene-{scene.number}" if _PASSING.search(question) else scene.place if _AT_HAND.search(question) else ""
    key = "answer-" + blake2b(f"{scope}/{question}".encode(), digest_size=8).hexdigest()
    known = gm.recall(key) if question else None
    if known and known.answer:
        answer = known.answer
        gm.note("The oracle has answered this before, and its answer stands.")
    elif command.likelihood is None:
        answer = f"{gm.row('actions').text} / {gm.row('themes').text}"
    else:
        answer = _roll(gm, command.likelihood)
    if " / " in answer:
        gm.report["inspiration"] = answer.split(" / ", 1)
    else:
        gm.report["answer"] = answer
    if question and not known:
        where = f" (Asked at {gm.world.here.name}.)" if scope else ""
        gm.remember(command.text, f"{command.text} {answer.capitalize()}.{where}", key=key, answer=answer)


def _roll(gm: Master, likelihood: Likelihood) -> str:
    [face] = gm.play.roll(None, 100) if gm.play.faces else [gm.fate.roll(100)]
    answer = answer_for(face, likelihood)
    gm.play.emit(
        Roll(
            who="",
            label=f"{likelihood.replace('-', ' ').capitalize()}: yes on {CHANCES[likelihood]} or less",
            purpose="other",
            throw=Throw(name="The oracle", dice=[Die(sides=100, face=face)], total=face),
            verdict=answer.capitalize(),
        )
    )
    if "," in answer:
        gm.note(f"For the “{answer[-3:]}”, think of: {gm.row('actions').text} / {gm.row('themes').text}.")
    return answer
