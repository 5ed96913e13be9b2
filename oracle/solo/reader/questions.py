"""Telling a question for the oracle from an action that is put as a question."""

from typing import NamedTuple

from oracle.solo.reader.lexicon import lexicon
from oracle.solo.reader.phrases import has, holds, starts
from oracle.solo.reader.words import Word
from oracle.solo.reading import Likelihood, Reading

# In this order, since "very unlikely" and "not likely" hold the later ones.
_LIKELIHOODS: tuple[Likelihood, ...] = ("almost-impossible", "unlikely", "almost-certain", "likely")


class Line(NamedTuple):
    told: list[Word]  # what the hero does
    asked: list[Word]  # the question, if there is one
    request: list[Word]  # "climb it" in "Can I climb it?"


def split(words: list[Word]) -> Line:
    told: list[Word] = []
    asked: list[Word] = []
    request: list[Word] = []
    for sentence in _sentences(words):
        start = _question_start(sentence)
        told += sentence[:start]
        if question := sentence[start:]:
            asked = asked or question
            if (end := starts("request", question)) and not starts("noticing", question, end):
                request = request or question[end:]
    return Line(told, asked, request)


def _sentences(words: list[Word]) -> list[list[Word]]:
    sentences: list[list[Word]] = [[]]
    for word in words:
        sentences[-1].append(word)
        if word.text in (".", "!", "?"):
            sentences.append([])
    return [sentence for sentence in sentences if any("@stop" not in word.forms for word in sentence)]


def _question_start(words: list[Word]) -> int:
    """Where a question starts in a sentence, or the sentence's length if it holds none."""
    marked = words[-1].text == "?"
    first = next((n for n, word in enumerate(words) if word.forms.isdisjoint(("@stop", "@opener"))), 0)
    for at in (first, *(n + 1 for n, word in enumerate(words[:-1]) if word.text in ",;:(" and n >= first)):
        if at > first and has(words[:at], "ask", "say", "shout", "whisper") and not has(words[:at], "oracle"):
            return len(words)
        if starts("consulting", words, at) or _inverted(words[at:], marked, at == first):
            return at
    if not marked or words[first].text in ("i", "we") or starts("lead", words, first):
        return len(words)
    verb = words[first].text in lexicon().verbs and has(words[first + 1 : first + 3], "@det", "@pronoun", "@link")
    return len(words) if verb else first


def _inverted(words: list[Word], marked: bool, opening: bool) -> bool:
    """Whether the words are in a question's order. Without a question mark, "do a flip" and "when he turns" are not."""
    if len(words) < 2:
        return bool(words) and "@wh" in words[0].forms
    first, second = words[0], words[1]
    if "@wh" in first.forms:
        if marked:
            return True
        return opening and second.text not in ("a", "an") and (first.text != "when" or "@aux" in second.forms)
    if "@aux" not in first.forms:
        return opening and first.text in ("any", "anyone", "anything", "anybody")
    if marked:
        return True
    if first.text in ("do", "have"):
        return second.text in ("i", "we", "they", "these", "those", "any", "people") or (
            second.text == "the" and has(words[2:], "have", "know", "see", "notice", "@who")
        )
    return second.text != "not" and (second.text not in lexicon().verbs or first.text in ("is", "are", "does"))


def question(asked: list[Word], line: list[Word]) -> Reading:
    opening = asked[starts("consulting", asked) :]
    first = next((word for word in opening if word.forms.isdisjoint(("@stop", "@link"))), asked[0])
    wide = ("@wh" in first.forms or bool(starts("describing", asked))) and not holds("chances", asked)
    # "How likely is it...?" asks; it does not say.
    hints = [word for n, word in enumerate(line) if not (n and line[n - 1].text == "how")]
    said = [name for name in _LIKELIHOODS if holds(name, hints)]
    return Reading("ask", open_question=wide, likelihood=said[0] if said else "even")
