"""Finding what the hero does in a line: its clauses, their verbs, and how much each one counts."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from oracle.solo.reader.lexicon import Topic, lexicon
from oracle.solo.reader.phrases import Match, best, has, holds, starts
from oracle.solo.reader.words import Word

# How strongly a phrase says what the turn is. Something risky outweighs the small acts around it.
SURE, CUED, MAYBE, SMALL = 3.0, 2.2, 2.0, 1.0


class Clause(NamedTuple):
    words: list[Word]  # with the joining word that follows, so that "see if" is a phrase
    joint: str  # the joining word before it


class Act(NamedTuple):
    topic: Topic
    weight: float
    words: list[Word]  # from the verb to the end of its clause
    length: int = 1  # how many of them the phrase took


def clauses(words: list[Word]) -> list[Clause]:
    found = [Clause([], "")]
    for n, word in enumerate(words):
        last = found[-1]
        if word.text == "and" and n and words[n - 1].forms & {"try", "go"}:
            last.words.append(Word("to", frozenset(("to", "@link", "@small"))))
        elif "@joint" in word.forms or "@stop" in word.forms:
            if last.words:
                last.words.append(Word(word.text, word.forms | {"@joint"}))
                found.append(Clause([], word.text))
            else:
                found[-1] = Clause([], word.text)
        elif word.text in ("i", "we") and last.words:
            found.append(Clause([word], ""))
        else:
            last.words.append(word)
    return [clause for clause in found if clause.words]


def acts(words: list[Word], fighting: bool) -> list[Act]:
    """Everything that the hero may be doing, in the order typed."""
    found: list[Act] = []
    first_person, disowned = has(words, "i", "we", "me"), False
    for clause in clauses(words):
        lexical = lexicon().classes.get(clause.joint, ())
        if "@aside" in lexical or (disowned and _carries_on(clause)):
            disowned = clause.words[0].text not in ("i", "we") or clause.joint == "or"
            continue
        at, negated = _verb_place(clause.words, first_person)
        disowned = negated or at < 0
        if not negated:
            share = 0.6 if "@meanwhile" in lexical else 1.0
            found += [act._replace(weight=act.weight * share) for act in _clause_acts(clause, at, fighting)]
    if not fighting and has(words, "@object") and all(w.text == "it" for w in words if "@who" in w.forms):
        # "The door is stuck, so I kick it."
        smashing = lexicon().topics["breaking"]
        found = [
            act._replace(topic=smashing) if act.topic.name == "melee" and has(act.words[1:2], "it") else act
            for act in found
        ]
    return found + list(_cued(words, found))


def _carries_on(clause: Clause) -> bool:
    """Whether it shares the last clause's subject or denial: "he turns and attacks", "I don't run or hide"."""
    first = clause.words[0].text
    return clause.joint in ("or", "nor") or (clause.joint == "and" and first.endswith("s") and first[-2:] != "ss")


def _verb_place(words: list[Word], first_person: bool) -> tuple[int, bool]:
    """Where the verb is, or -1 if the clause is about someone else; and whether it is denied."""
    at, verbs = 0, lexicon().verbs
    while at < len(words):
        forms = words[at].forms
        if starts("denial", words, at):
            return at, True
        lead = starts("lead", words, at)
        match = best(verbs, words, at)
        if lead and not (match and match.end > lead and match.fit > 0.5):
            at = lead
        elif "@hero" in forms or (not match and "@filler" in forms):
            at += 1
        elif forms & {"he", "she", "they"} or (at == 0 and _is_subject(words)):
            if first_person or "@scene" in forms:
                return -1, False
            at += 1
        else:
            return (at if match or forms.isdisjoint(("@det", "@who", "it", "there")) else -1), False
    return at, False


def _is_subject(words: list[Word]) -> bool:
    """A name before a verb: "Ada climbs"."""
    if len(words) < 2 or "@det" in words[0].forms:
        return False
    inflected = words[1].text.endswith(("s", "ed")) and not words[1].forms.isdisjoint(lexicon().verbs)
    stranger = words[0].forms.isdisjoint(lexicon().verbs) or "@typo" in words[0].forms
    return stranger and (inflected or "@filler" in words[1].forms or bool(starts("lead", words, 1)))


def _clause_acts(clause: Clause, at: int, fighting: bool) -> Iterator[Act]:
    words, verbs = clause.words, lexicon().verbs
    head = best(verbs, words, at) if 0 <= at < len(words) else None
    if head and _is_listed_noun(clause, head):
        head = None
    if head:
        yield _act(head, words, fighting)
    later = [_act(match, words, fighting) for match in _later_verbs(words, at, head)]
    yield from (act._replace(weight=act.weight * 0.9) for act in later)
    if at < 0 or any(act.topic.kind != "story" for act in later) or (head and head.entry.topic.kind != "story"):
        return
    rest, trying = words[at:], holds("effort", words[:at])
    if holds("roll", words) and (topic := hinted(words)):
        yield Act(topic, SURE, words)
    elif head:
        if trying and head.entry.topic.deed not in ("talk", "buy", "wait", "give") and not has(rest, "@food"):
            yield Act(hinted(rest) or _fallback(head.entry.topic), MAYBE, rest, head.end - at)
        elif head.entry.topic.deed == "use" and (topic := hinted(rest[1:])) and has(rest, "on", "to", "against"):
            yield Act(topic, MAYBE - 0.3, rest)
    elif rest and (at or clause.joint in ("", ".", "then")):
        yield from _unlisted(rest, trying, fighting)


def _is_listed_noun(clause: Clause, head: Match) -> bool:
    """The last word of "I buy rope and a shield" is no verb."""
    lone = head.start == 0 and all("@joint" in word.forms for word in clause.words[1:])
    return lone and clause.joint in ("and", ",") and has(clause.words[:1], "@weapon", "@gear")


def _fallback(topic: Topic) -> Topic:
    return lexicon().topics["running" if topic.deed in ("travel", "move") else "effort"]._replace(deed=topic.deed)


def _unlisted(words: list[Word], trying: bool, fighting: bool) -> Iterator[Act]:
    """A verb that the lexicon lacks is judged by the company it keeps."""
    topics = lexicon().topics
    strange = words[0].forms.isdisjoint(("@small", "@stop"))
    if strange and has(words, "@who") and (has(words, "@weapon") or (fighting and not trying)):
        yield Act(topics["melee"], MAYBE, words)
    elif (strange or trying) and (topic := hinted(words)):
        yield Act(topic, MAYBE - 0.3, words)
    elif trying:
        yield Act(topics["persuasion" if has(words, "@who") else "effort"], MAYBE - 0.3, words)


def _later_verbs(words: list[Word], at: int, head: Match | None) -> Iterator[Match]:
    """Verbs of purpose and means: "kneel to pick the lock", "wander about looking for clues"."""
    topic = head.entry.topic if head else None
    if topic and topic.kind == "check" and topic.approaches[0] == "presence":
        return
    for n in range(max(at, 0) + 1, len(words)):
        word, before = words[n], words[n - 1]
        others = (topic is None or topic.deed in ("talk", "wait")) and has(words[max(at, 0) : n], "@who")
        if before.text == "to" or ("@adverb" in before.forms and n > 1 and words[n - 2].text == "to"):
            denied = has(words[max(n - 3, 0) : n], "not", "how", "where", "nothing", "want", "about")
            fits = not (others or denied or "@place" in word.forms)
        elif word.text.endswith("ing"):
            fits = at >= 0 and not others and before.forms.isdisjoint(("@det", "@who", "@link", "not", "is", "are"))
            fits = fits or before.text in ("by", "around", "about", "off", "up", "down", "back", "there")
        elif n == at + 2 and has(words[at : at + 1], "do", "make") and before.text in ("a", "an", "some", "my"):
            fits = "@place" not in word.forms  # "do some research", "make a leap"
        else:
            fits = n == at + 1 and not before.forms.isdisjoint(("go", "come", "help")) and "@place" not in word.forms
        if fits and "@small" not in word.forms and (match := best(lexicon().verbs, words, n)):
            yield match


def _act(match: Match, words: list[Word], fighting: bool) -> Act:
    topic, topics, rest = match.entry.topic, lexicon().topics, words[match.start :]
    weight = SMALL if topic.kind == "story" else SURE if match.entry.listed == "do" else MAYBE
    if topic.name == "breaking" and _hurts_someone(rest):
        topic, weight = topics["melee"], SURE + 0.3
    elif topic.kind == "attack" and has(rest, "@body"):
        weight += 0.3
    elif topic.kind == "attack":
        if _at_an_object(rest):
            topic = topics["magic" if topic.deed else "aiming" if topic.ranged else "breaking"]
        else:
            weight += 0.3
    elif topic.name == "magic" and holds("harm", rest) and not holds("harmless", rest) and not _at_an_object(rest):
        topic, weight = topics["battle-magic"], SURE + 0.3
    elif topic.name == "magic" and holds("curing", rest):
        topic = topic._replace(deed="heal")
    elif fighting and topic.name in ("grappling", "breaking") and has(rest, "@who") and not has(rest, "@object"):
        topic = topics["melee"]
    return Act(topic, weight, rest, match.end - match.start)


def _hurts_someone(words: list[Word]) -> bool:
    """A bottle smashed over someone's head does start a fight."""
    owned = has(words, "@body") and has(words, "his", "her", "their", "its", "@owner")
    return owned or (holds("onto-someone", words) and not has(words, "it"))


def _at_an_object(words: list[Word]) -> bool:
    """An axe swung at a door starts no fight."""
    if not has(words[1:], "@object") or any("@who" in word.forms and word.text != "it" for word in words):
        return False
    aimed = next((word for word in words[1:] if word.forms & {"@object", "with", "@body", "it"}), None)
    return bool(aimed and "@object" in aimed.forms)


def _cued(words: list[Word], found: list[Act]) -> Iterator[Act]:
    """Wording that makes a plain act risky, wherever it stands: "without being seen"."""
    cues = lexicon().cues
    plain = next((act for act in found if act.topic.deed in ("travel", "move", "take")), None)
    handling = plain or any(act.topic.name == "handling" for act in found)
    for at, word in enumerate(words):
        if not cues.keys().isdisjoint(word.forms) and (match := best(cues, words, at)):
            topic = match.entry.topic
            if match.entry.listed == "cues" or handling:
                if plain and plain.topic.deed == "take" and topic.name == "stealth":
                    topic = lexicon().topics["theft"]
                yield Act(topic, CUED - 0.3, plain.words if plain else words, plain.length if plain else 1)


def hinted(words: list[Word]) -> Topic | None:
    """The kind of check that the nouns point to."""
    about = lexicon().about
    votes: Counter[Topic] = Counter()
    for word in words:
        for form in sorted(about.keys() & word.forms):
            for rank, topic in enumerate(about[form]):
                votes[topic] += 12 // len(about[form]) - (rank > 0)
    return next((topic for topic, _ in votes.most_common() if topic.kind == "check"), None)
