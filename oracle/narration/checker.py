"""Deciding whether one of the model's sentences may be shown. When in doubt it may not: another costs only seconds."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from oracle.narration.claims import claim
from oracle.narration.context import Turn
from oracle.narration.deeds import bare_verb, deed_of
from oracle.narration.leads import result
from oracle.narration.lines import word_lists
from oracle.narration.sentences import all_sentences, spoken, stem, stems, unspoken
from oracle.narration.stage import Stage
from oracle.solo.report import Report

MAX_WORDS = 48
_MARKUP = re.compile(r"[*#<>\[\]{}_|`~=@\\/$()\d]|www\.|^\S+(?: \S+)?:|:(?! )")  # "Result:" is a label
_NOT = re.compile(r"\b(?:not|no|never|nothing|nobody|none|nor|neither|without|cannot|refus\w+|fail\w*|unable)\b|n't\b")
_NOTHING_BUT = re.compile(r"\bnothing (?:\w+ ){0,3}but\b")
_CLAUSE = re.compile(r"[,;—.!?]|\b(?:but|and|yet|until|before|then|as)\b")
_LETS_YOU = re.compile(r"\bnot let you \w+")
_HERO_DOES = re.compile(
    r"(?:(\w+) )?\byou(?:'ll|'ve|'d|'re)?((?: (?:\w+ly|then|now|also|still|just|can|are|have|will))*) (\w+)"
)


@cache
def _pattern(name: str) -> re.Pattern[str]:
    """A list from the table of watchwords, in which * ends a word in any way and … stands for up to three words."""
    phrases = (re.escape(phrase) for phrase in sorted(word_lists("watchwords")[name], key=len, reverse=True))
    either = "|".join(phrases).replace(r"\*", r"\w*").replace(r"\ …\ ", r"(?: [\w']+){0,3} ")
    return re.compile(rf"\b(?:{either})\b")


def _affirms(pattern: re.Pattern[str], text: str) -> bool:
    """Whether the text has one of these words with no "not" before it in the same clause."""
    return any(not _NOT.search(_CLAUSE.split(text[: found.start()])[-1]) for found in pattern.finditer(text))


def _is_circular(text: str) -> bool:
    """ "The stone is as stubborn as a stone"."""
    thing, *likeness = re.split(r"\b(?:like|as \w+ as|colour of|smells? of)\b", text, maxsplit=1)
    return any(stems(thing) & stems(" ".join(words.split()[:3])) for words in likeness)


def touches(text: str, subjects: Sequence[str]) -> bool:
    found = stems(text)
    return any((wanted := stems(subject)) and wanted <= found for subject in subjects)


class Checker:
    """Holds one turn's facts. `told` is what the engine has said of this turn; `earlier` is the story before it."""

    def __init__(
        self, report: Report, told: str, earlier: Sequence[Turn] = (), avoid: Sequence[str] = (), known: str = ""
    ) -> None:
        self._report, self._avoid = report, avoid
        self._stage = Stage(report, told, earlier, known)
        self._outcome = result(report)
        self._deed = deed_of(report)
        self._verbs = {bare_verb(clause.split()[0]) for clause in self._deed.phrase.split(" and ") if clause}
        self._beats = {beat.kind for beat in report.beats}
        texts = [*(turn.text for turn in earlier[-12:]), told, *report.facts, known]
        self._said = [stems(sentence) for text in texts for sentence in all_sentences(text)]
        self._images = [stems(turn.text) - self._stage.words for turn in earlier[-4:]]
        people = [*report.people, *([report.speaker] if report.speaker else [])]
        about = [f"{one.name} {one.role} {one.motivation} {one.flaw}" for one in people]
        self._scene = " ".join([report.place, *report.senses, *report.features, *report.foes, *about]).lower()

    def accept(self, sentence: str) -> None:
        self._said.append(stems(sentence))
        self._images.append(stems(sentence) - self._stage.words)

    def fault(self, sentence: str, starter: str = "") -> str:
        """Why the sentence may not be shown, or "". `starter` is the part of it that the model was given."""
        sentence = sentence.replace("’", "'")
        whole, told, speech = sentence.lower(), unspoken(sentence).lower(), spoken(sentence).lower()
        if not re.search(r"[.!?]”?$", sentence) or sentence.count("“") != sentence.count("”"):
            return "cut off"
        if re.search(r"\b(?:is|are) as [\w-]+(?: and [\w-]+)?\.$", sentence):
            return "cut off"  # half a likeness
        if _MARKUP.search(sentence) or not 3 <= len(sentence.split()) <= MAX_WORDS or sentence[0].islower():
            return "not prose"
        if self._has("rules", whole) or self._has("chatter", told) or told.rstrip().endswith("?"):
            return "out of the story"
        if touches(sentence, self._avoid):
            return "avoided subject"
        said_before = len(stems(speech)) > 2 and self._repeats(speech)
        harps = self._harps(stems(sentence) - stems(starter))
        if said_before or harps or self._repeats(sentence) or _is_circular(told):
            return "repeats"
        if self._reverses(whole, told, speech):
            return "reverses the outcome"
        if self._invents(whole, told):
            return "invents a change"
        if self._acts_for_hero(sentence, told, speech):
            return "acts for the hero"
        return "not in the scene" if self._stage.stranger(sentence) else ""

    def _has(self, words: str, text: str) -> bool:
        """Words that the scene itself supplies ("Dead Man's Gulch") are innocent."""
        return any(found[0] not in self._scene for found in _pattern(words).finditer(text))

    def _repeats(self, sentence: str) -> bool:
        mine, words = stems(sentence), sentence.lower().split()
        triples = list(zip(words, words[1:], words[2:], strict=False))
        stutters = any(count > 2 for count in Counter(root for word in words for root in stems(word)).values())
        if stutters or len(set(triples)) < len(triples) - 1:
            return True
        return any(len(mine & other) >= 0.7 * max(len(mine), 1) for other in self._said)

    def _harps(self, words: set[str]) -> bool:
        """Once a small model has used an image twice, it will use it in every turn."""
        words -= {stem(word) for word in word_lists("watchwords")["plain"]}
        return any(len(words & image) > 2 for image in self._images) or any(
            sum(word in image for image in self._images) > 1 for word in words
        )

    def _reverses(self, whole: str, told: str, speech: str) -> bool:
        report = self._report
        if report.answer:
            return self._contradicts_answer(whole)
        if report.kind == "attack" or report.foes:
            # Who hit whom is the engine's to tell, and a word list cannot follow two fighters through a sentence.
            if ("miss" in self._beats or self._outcome == "failure") and self._has("blow", told):
                return True
            if "hit" in self._beats and self._has("parry", told):
                return True
            if self._beats & {"down", "dead"} and not report.foes and self._has("fights on", told):
                return True
            if report.kind == "attack":
                return False
        if self._outcome == "failure":
            if _affirms(_pattern("success"), told) or _pattern("turnabout").search(told):
                return True
            if report.speaker and (_affirms(_pattern("assent"), whole) or (speech and not self._refuses(speech))):
                return True
            return self._does_the_deed(told)
        if self._outcome == "success" and report.goal and self._finishes(told):
            return True
        if self._outcome == "success":
            return self._has("failure", told) or bool(report.speaker and _pattern("refusal").search(whole))
        return False

    def _finishes(self, told: str) -> bool:
        """ "The door swings open", when the success was only a step towards opening it."""
        verb, _, obstacle = self._report.goal.partition(" ")
        done = _affirms(_pattern("overcome"), told) or (stem(verb) in stems(told) and verb not in self._verbs)
        return done and bool(stems(obstacle) & stems(told))

    def _refuses(self, speech: str) -> bool:
        return bool(_NOT.search(speech) or _pattern("refusal").search(speech) or "?" in speech)

    def _does_the_deed(self, told: str) -> bool:
        """ "The door opens" or "as you cross", after a failure to open or to cross."""
        sought = re.search(r"\b(?:for|find|spot) (.+)", self._deed.phrase)
        if sought and stems(sought[1]) & stems(told) and not _NOT.search(_NOTHING_BUT.sub("", told)):
            return True
        if self._deed.kind in ("seek", "appeal"):
            return False
        for word in re.finditer(r"(?<!\bto )(?<!\bthe )(?<!\byour )\b\w+", told):
            if bare_verb(word[0]) in self._verbs - {""} and not _NOT.search(_CLAUSE.split(told[: word.start()])[-1]):
                return True
        return False

    def _contradicts_answer(self, whole: str) -> bool:
        yes = self._report.answer.startswith("yes")
        if _pattern("turnabout").search(whole) and not self._report.answer.endswith("but"):
            return True
        if not yes and _affirms(_pattern("success"), whole):
            return True
        asked = (claim(self._report.typed, True) or self._report.typed).lower()
        # In "the door is locked" the point is "locked"; in "there is a boat" it is all that follows the verb.
        point = stems(re.split(r"\b(?:is|are|was|were|has|have|does|do|did|can|will)\b", asked, maxsplit=1)[-1])
        if asked.startswith(("someone", "somebody")):
            point |= {stem(word) for word in word_lists("watchwords")["somebody"]}
        clauses = [clause for clause in _CLAUSE.split(whole) if point & stems(clause)]
        return any(bool(_NOT.search(clause)) == yes for clause in clauses)

    def _invents(self, whole: str, told: str) -> bool:
        hurt = self._beats & {"hit", "hurt", "lasting", "down", "dead"}
        hero_hurt = any(beat.kind != "miss" and (beat.whom or beat.who) == "you" for beat in self._report.beats)
        return (
            whole.startswith("but ")  # a twist of the model's own
            or self._has("gain or loss", whole)
            or self._has("maiming", told)
            or (not self._report.answer.startswith("yes") and self._has("newcomer", told))
            or (not hurt and self._has("wound", told))
            or (not hero_hurt and self._has("your pain", told))
            or ("dead" not in self._beats and self._has("death", told))
            or (not self._beats & {"down", "dead"} and bool(self._report.foes) and self._has("fall", told))
            or (not self._beats & {"fled", "yielded"} and bool(self._report.foes) and self._has("flight", told))
            or (not self._report.foes and self._report.kind != "attack" and self._has("violence", told))
        )

    def _acts_for_hero(self, sentence: str, told: str, speech: str) -> bool:
        report = self._report
        names = {name for name in report.hero.name.split() if name[0].isupper() and name.lower() not in self._scene}
        if names & set(re.findall(r"\w+", unspoken(sentence))) or re.search(r"\b(?:i|my|me|we|our|us)\b", told):
            return True
        if speech and (
            not (report.speaker or report.people or report.foes) or re.search(r"\byour (?:own )?voice", told)
        ):
            return True
        if speech and not told.strip(" .,") and not report.speaker:
            return True  # speech with no speaker reads as the hero's
        allowed = word_lists("watchwords")["undergone"]
        for before, _, word in _HERO_DOES.findall(re.sub(r"\bmake out\b", "see", _LETS_YOU.sub("", told))):
            verb = bare_verb(word) or word
            if verb in word_lists("verbs")["strike"] and report.kind == "attack":
                return True  # every blow has been told already
            if _pattern("chosen").fullmatch(word) and not (verb in self._verbs and not speech):
                return True
            doing = bool(bare_verb(word)) and verb not in allowed and verb not in self._verbs
            if doing and before not in word_lists("watchwords")["before you"]:
                return True
        return False
