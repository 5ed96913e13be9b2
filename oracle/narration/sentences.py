"""Cutting text into sentences as it arrives, and comparing them."""

import re

_END = re.compile(r"""[.!?…]+["”]?(?=\s+[^\sa-z])|\n""")
_TITLE = re.compile(r"\b(?:Mr|Mrs|Ms|Dr|St|Capt|Sgt|Lt|[A-Z])\.$")
_THOUGHT = re.compile(r"<(think|thinking|thought)>.*?(?:</\1>|$)", re.S | re.I)
_QUOTED = re.compile(r"“[^”]*”?")
COMMON = frozenset(
    """a an the and or but of to in on at by for from with into onto over under up down out off as is are was were be
    been it its this that these those there here you your i me my we our he him his she her they them their who what
    which when where how has have had do does did can could will would not no any some than then so if all very one
    about again still just too more own try""".split()  # noqa: SIM905
)


def without_thoughts(text: str) -> str:
    """Drop what a model thinks aloud between tags, closed or not yet."""
    return _THOUGHT.sub("", text)


def split(text: str) -> tuple[list[str], str]:
    """The sentences that are surely complete, and the rest. Speech stays in one piece with its speaker."""
    text = re.sub(r'(?<![^\s(—])"(?=\S)', "“", text).replace('"', "”")
    sentences, start = [], 0
    for end in _END.finditer(text):
        sentence = text[start : end.end()]
        if end[0] == "\n" or (sentence.count("“") <= sentence.count("”") and not _TITLE.search(sentence)):
            sentences.append(" ".join(sentence.split()))
            start = end.end()
    return [sentence for sentence in sentences if sentence], " ".join(text[start:].split())


def all_sentences(text: str) -> list[str]:
    sentences, rest = split(text)
    return [*sentences, rest] if rest else sentences


def spoken(sentence: str) -> str:
    return " ".join(_QUOTED.findall(sentence))


def unspoken(sentence: str) -> str:
    return _QUOTED.sub(" ", sentence)


def stem(word: str) -> str:
    """Rough, but the same for "ropes" and "rope", or "opened" and "opens"."""
    root = re.sub(r"(?<=\w{3})(?:ing|ed|ies|ied|es|(?<!s)s|ly|e|y)$", "", word.lower())
    return re.sub(r"(\w)\1$", r"\1", root)


def stems(text: str) -> set[str]:
    """The words that carry a text's meaning."""
    return {stem(word) for word in re.findall(r"[^\W\d_]{2,}", text.lower()) if word not in COMMON}


def clip(text: str, length: int) -> str:
    """One line of at most `length` characters, ending at a sentence if it can."""
    text = " ".join(text[: length * 2].split())
    if len(text) <= length:
        return text
    ends = [end.end() for end in re.finditer(r"[.!?]”?(?= )", text[: length + 1])]
    return text[: ends[-1]] if ends else text[:length].rsplit(" ", 1)[0]
