"""Shortening a model's sentence. It begins as it was led to, and goes astray in the clauses that it adds."""

import re

from oracle.narration.sentences import all_sentences

LONG = 26  # words
_LEAST = 3  # words of the model's own that must be left
# Where a sentence turns to what happens next, which is not the model's to say.
_TURN = re.compile(
    r"(?:,|;| -| —|—) ?(?:and )?(?:but|yet|then|though|however|only to|until|before|revealing|now|so|you)\b"
    r"|(?<!nothing)(?<!anything)(?<!all) (?:but|yet) (?=you|it|the|they|then|there|he|she)"
    r"|,? (?:and then|until|as (?:an?|some\w+|s?he)(?= )|(?:as|while|when|and|after) you"
    r"|before \w+ing|before (?:it|he|she|they|the))\b"
)
_JOINT = re.compile(
    r", (?=(?:and|as|while|with|its|their|his|her|your|each|an?|the|like|which|where|\w{3,}ing (?:an?|the|you\w*|to)) )"
    r"| (?=(?:as|while|when) (?:if|though|he|she|it|they|the|an?) )| - |[;:] | ?— ?"
)
_RUNS_ON = re.compile(
    r"(?:,? (?:as|while) (?:s?he|they|the|you)|, (?:his|her|their|where|and|but|an?|as|\w+ing)| and the sight of) .*"
)
_UNFINISHED = re.compile(r"\b(?:as|so|such) \w+$|\b(?:an?|the|is|are|of|only|so|not|to|and)$")


def _head(sentence: str, end: int, starter: str) -> str:
    head = sentence[:end].removesuffix(" and").rstrip(", ")
    given = len(starter.split())
    # "The stable door" is no sentence, but the next word after "Your pulse" or "The lock will not" makes one.
    enough = len(head.split()) >= given + (1 if given > 2 or starter.startswith("Your ") else _LEAST)
    return f"{head}." if enough and "“" not in head and not _UNFINISHED.search(head) else ""


def ended(text: str, starter: str) -> str:
    """The sentence as far as it is wanted, if the text has got that far, finished or not; or else ""."""
    if '"' in starter:
        before, _, speech = text.partition("“")
        speech, closed, _ = speech.partition("”")
        said = all_sentences(speech)
        if not said or not (closed or len(said) > 2):
            return ""
        return f"{before}“{re.sub(r'(?<![.!?]),?$', '.', ' '.join(said[:2]), count=1)}”"
    # The last word may be only the start of one.
    heads = (_head(text, turn.start(), starter) for turn in _TURN.finditer(text) if turn.end() < len(text))
    return next(filter(None, heads), "")


def forms(sentence: str, starter: str) -> list[str]:
    """The sentence and then its opening clauses, in the order in which to try them."""
    heads = [head for joint in _JOINT.finditer(sentence) if (head := _head(sentence, joint.start(), starter))]
    return sorted([sentence, *reversed(heads)], key=lambda form: len(form.split()) > LONG)


def first_clause(ending: str) -> str:
    """Of the words that end a draft, one clause is enough to read aloud."""
    return _RUNS_ON.sub(".", ending)
