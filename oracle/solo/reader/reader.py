"""From a typed line to a proposed turn."""

from dataclasses import replace

from oracle.engine import DIFFICULTIES, Difficulty
from oracle.errors import Invalid
from oracle.solo.reader import questions, scene
from oracle.solo.reader.clauses import CUED, MAYBE, SMALL, SURE, Act, acts, hinted
from oracle.solo.reader.lexicon import lexicon
from oracle.solo.reader.phrases import has, holds
from oracle.solo.reader.words import Word, split_speech, words
from oracle.solo.reading import Reading, Surroundings

MAX_LENGTH = 2_000
MAX_ALTERNATIVES = 3


def read(text: str, around: Surroundings) -> Reading:
    """What the line most likely means. Any text has a reading; only one past `MAX_LENGTH` raises `Invalid`."""
    if len(text) > MAX_LENGTH:
        raise Invalid(f"That is {len(text):,} characters long. A turn can have at most {MAX_LENGTH:,}.")
    done, said = split_speech(text)
    names = scene.names(around)
    typed, speech = words(done, names), words(said, names)
    line = questions.split(typed)
    found = acts(line.told, around.fighting) + _spoken(speech, typed) + _by_knack(line.told, around)
    if not any(act.topic.kind != "story" for act in found):
        found += [act for act in acts(line.request, around.fighting) if act.topic.kind != "story" or act.topic.deed]
    if any(act.topic.deed in ("talk", "give") for act in found) and holds("terms", line.told):
        found.append(Act(lexicon().topics["persuasion"], MAYBE, line.told))
    found.sort(key=_rank)
    whole = typed + speech
    readings = [_reading(act, whole, around) for act in found[:4]]
    unsure = not found or found[0].weight < SURE
    if line.asked:
        asking = questions.question(line.asked, typed)
        if not line.request and has(line.asked, "you", "your") and (around.people or not has(line.asked, "@wh")):
            readings.insert(0, _reading(Act(lexicon().topics["talk"], SMALL, []), whole, around))
            readings.append(asking)
        else:
            acting = bool(found) and (found[0].weight > MAYBE or bool(line.request and not line.told))
            readings.insert(int(acting), asking)
    elif not readings:
        readings = [Reading("story", target=scene.find(typed, around.people | around.foes))]
    return replace(readings[0], alternatives=_alternatives(readings, found, whole, unsure))


def _rank(act: Act) -> tuple[float, bool]:
    """Weightiest first. Among small acts, one that changes something comes before one that does not."""
    changes = act.topic.kind == "story" and act.topic.deed not in (None, "wait", "move")
    return -act.weight - 0.2 * changes, not changes


def _spoken(speech: list[Word], typed: list[Word]) -> list[Act]:
    """Speech is talk, unless it threatens, pleads or bargains."""
    if not speech:
        return []
    topics = lexicon().topics
    moves = (("threat", "intimidation"), ("offer", "bargaining"), ("plea", "persuasion"))
    pressing = [Act(topics[topic], CUED - 0.3, []) for name, topic in moves if holds(name, speech)]
    return [*pressing, Act(topics["talk"], SMALL - 0.1, [])]


def _by_knack(told: list[Word], around: Surroundings) -> list[Act]:
    """Calling on a knack by name is an attempt, whatever the lexicon knows of it."""
    if not has(told, "use", "roll", "check", "play", "try", "apply", "rely") and len(told) > 3:
        return []
    for knack, _ in scene.knacks(None, told, around.knacks):
        topic = hinted(words(knack.name.lower(), {})) or lexicon().topics["effort"]
        if len(told) > 3 or not has(told, "@det"):
            return [
                Act(topic._replace(approaches=(knack.approach,) if knack.approach else topic.approaches), 1.5, told)
            ]
    return []


def _reading(act: Act, whole: list[Word], around: Surroundings) -> Reading:
    topic, deed = act.topic, act.topic.deed
    if topic.kind == "rest":
        return Reading("rest", long=holds("long", whole) and not holds("short", whole))
    everyone = around.foes | around.people if around.fighting or topic.kind == "attack" else around.people | around.foes
    objects = act.words[1:]
    target = scene.find(objects, everyone, pronouns=False) or scene.find(whole, everyone, pronouns=False)
    target = target or scene.find(objects or whole, everyone)
    likely = around.foes if topic.kind == "attack" else around.people
    addressed = topic.kind == "attack" or deed in ("talk", "recruit") or topic.approaches[:1] == ("presence",)
    stranger = any("@who" in word.forms and "@pronoun" not in word.forms for word in objects)
    if not target and addressed and len(likely) == 1 and not stranger:
        target = next(iter(likely))
    place = scene.find(objects, around.places, pronouns=False)
    if deed == "move" and place and not around.fighting:
        deed = "travel"
    elif deed == "travel" and (around.fighting or (target and not place and _meets(objects))):
        deed = "move"
    reading = Reading(
        topic.kind,
        deed=deed,
        target=target,
        place=place,
        item=scene.find(objects, around.items, pronouns=False) or scene.find(whole, around.items, pronouns=False),
        thing=scene.thing(act) if topic.kind != "attack" else _victim(act),
    )
    if topic.kind == "story":
        return reading
    bearing = scene.knacks(act, whole, around.knacks)
    # Where a topic can go two ways, the hero goes the way that they trained.
    trained = (knack.approach for knack, topical in bearing if topical and knack.approach in topic.approaches)
    return replace(
        reading,
        approach=next(trained, topic.approaches[0]),
        difficulty=_difficulty(whole),
        knacks=[knack.name for knack, _ in bearing],
        ranged=topic.kind == "attack" and (topic.ranged or has(whole, "@launcher") > has(whole, "@handarm")),
    )


def _meets(objects: list[Word]) -> bool:
    """Walking up to someone is no journey."""
    return not has(objects, "@place", "with")


def _victim(act: Act) -> str:
    """Who is attacked, as typed, so that the game can bring on someone who was only narrated."""
    aim = next((n for n, word in enumerate(act.words) if word.text in ("at", "on", "into", "against")), 0)
    direct = has(act.words[:aim], "@who") and not has(act.words[aim:], "@who")
    victim = scene.thing(act._replace(words=act.words[0 if direct else aim :]))
    return "" if has(words(victim, {})[-1:], "@weapon", "@body", "@element") else victim


def _difficulty(whole: list[Word]) -> Difficulty:
    """Set by what is faced, never by the player's confidence: "easily" changes nothing."""
    step = 2 * holds("extreme", whole) or holds("hard", whole) - holds("easy", whole)
    return DIFFICULTIES[DIFFICULTIES.index("medium") + step]


def _alternatives(readings: list[Reading], found: list[Act], whole: list[Word], unsure: bool) -> list[Reading]:
    chosen = readings[0]
    others = [reading for reading in readings[1:] if reading.kind != "story" or unsure]
    if chosen.kind == "check":
        others += [replace(chosen, approach=approach) for approach in found[0].topic.approaches]
    if unsure and chosen.kind in ("check", "attack", "rest"):
        others.append(replace(chosen, kind="story", approach=None, knacks=[], difficulty="medium"))
    elif chosen.kind == "story" and whole:
        # Any act may be harder than its words show, so a roll is always on offer.
        topic = hinted(whole) or lexicon().topics["persuasion" if chosen.deed == "talk" else "effort"]
        others.append(replace(chosen, kind="check", approach=topic.approaches[0]))
    distinct = {(reading.kind, reading.approach): reading for reading in reversed(others)}
    kept = [other for other in others if distinct[other.kind, other.approach] is other]
    return [other for other in kept if (other.kind, other.approach) != (chosen.kind, chosen.approach)][
        :MAX_ALTERNATIVES
    ]
