import tomllib
from dataclasses import replace
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oracle.engine import APPROACHES, Knack
from oracle.errors import Invalid
from oracle.paths import bundled
from oracle.solo.reader import read
from oracle.solo.reader.lexicon import lexicon
from oracle.solo.reading import Deed, Surroundings

KNACKS = ["Lockpicking", "Classical Fencer", "Sneak-thief", "Hacking", "Grappling Hook", "Archery", "Beekeeping"]
INN = Surroundings(
    hero="Wren Ashby",
    knacks=[Knack(name=name) for name in KNACKS],
    people={"odo": ["Odo Marsh", "ferryman", "him"], "zoe": ["Zoë Quill", "herbalist", "her"]},
    places={"mill": ["the Drowned Mill"], "gate": ["Traitor's Gate"]},
    items={"rope": ["a coil of rope"], "potion": ["healing potion"]},
)
FIGHT = replace(INN, foes={"a": ["bandit"], "b": ["bandit"], "c": ["Grask", "ogre"]}, fighting=True)


@pytest.mark.parametrize(
    ("text", "kind", "approach", "deed"),
    [
        ("Wren sneaks by", "check", "agility", None),
        ("I SNUCK PAST", "check", "agility", None),
        ("i intimdate him", "check", "presence", None),
        ("I kneel to examine the ashes", "check", "perception", None),
        ("I swing my axe at the door", "check", "force", None),
        ("I effortlessly win and seize the throne", "check", "force", None),
        ("“Stand aside or I’ll gut you”", "check", "presence", None),
        ("I steal the key", "check", "agility", "take"),
        ("I take the key without being seen", "check", "agility", "take"),
        ("I pick up the key", "story", None, "take"),
        ("I cast a spell of warding", "check", "reason", "cast"),
        ("I cast fireball at the ogre", "attack", "reason", "cast"),
        ("I bandage Odo", "check", "reason", "heal"),
        ("run for it!", "check", "agility", "flee"),
        ("I ask Odo to join me", "check", "presence", "recruit"),
        ("I raise my shield", "check", "force", "defend"),
        ("I won't stab or shoot him", "story", None, None),
        ("I wait while the guards search the cart", "story", None, "wait"),
        ("I tell Odo to attack", "story", None, "talk"),
        ('I say "shall we attack?"', "story", None, "talk"),
        ("Could I pry it open?", "check", "force", None),
        ("Could he pry it open?", "ask", None, None),
        ("", "story", None, None),
    ],
)
def test_kind_approach_and_deed(text, kind, approach, deed):
    reading = read(text, INN)
    assert (reading.kind, reading.approach, reading.deed) == (kind, approach, deed)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("I head back to the drowned mill", {"deed": "travel", "place": "mill", "thing": "drowned mill"}),
        ("I make my way to the old well", {"deed": "travel", "place": None, "thing": "old well"}),
        ("I walk up to Odo", {"deed": "move", "target": "odo"}),
        ("I give Zoe the rope", {"deed": "give", "target": "zoe", "item": "rope", "thing": "rope"}),
        ("hand the rope to the ferryman", {"deed": "give", "target": "odo", "thing": "rope"}),
        ("I buy a flask of oil from her", {"deed": "buy", "target": "zoe", "thing": "flask of oil"}),
        ("I drink my potion", {"deed": "use", "item": "potion"}),
        ("we sleep until dawn", {"kind": "rest", "long": True}),
        ("I take a nap", {"kind": "rest", "long": False}),
        ("Who runs the ferry?", {"open_question": True}),
        ("Is it guarded? (very unlikely)", {"open_question": False, "likelihood": "almost-impossible"}),
        ("is he armed? probably", {"likelihood": "likely"}),
        ("Is he armed? Probably not.", {"likelihood": "unlikely"}),
        ("How likely is it that he is armed?", {"open_question": False, "likelihood": "even"}),
        ("I climb the sheer cliff", {"difficulty": "hard"}),
        ("I climb the low wall", {"difficulty": "easy"}),
        ("I easily climb the wall", {"difficulty": "medium"}),
    ],
)
def test_details(text, fields):
    reading = read(text, INN)
    assert {name: getattr(reading, name) for name in fields} == fields


@pytest.mark.parametrize(
    ("text", "target", "ranged"),
    [
        ("I stab the second bandit", "b", False),
        ("hit bandit 2", "b", False),
        ("I shoot the ogre", "c", True),
        ("I attack Grsak with my bow", "c", True),
        ("I trip the bandit", "a", False),
    ],
)
def test_targets_in_a_fight(text, target, ranged):
    reading = read(text, FIGHT)
    assert (reading.kind, reading.target, reading.ranged) == ("attack", target, ranged)


@pytest.mark.parametrize(
    ("text", "best"),
    [
        ("I jimmy the padlock", ["Lockpicking"]),
        ("I lunge with my rapier", ["Classical Fencer"]),
        ("I creep along the hall", ["Sneak-thief"]),
        ("I breach the firewall", ["Hacking"]),
        ("I scale the wall", ["Grappling Hook"]),
        ("I shoot the wolf", ["Archery"]),
        ("I use beekeeping on the hive", ["Beekeeping"]),
        ("I hit him with my axe", []),
        ("I flatter her", []),
    ],
)
def test_knacks(text, best):
    assert read(text, INN).knacks[:1] == best


def test_a_hero_climbs_the_way_they_trained():
    around = Surroundings(knacks=[Knack(name="Climbing", approach="agility")])
    reading = read("I climb the mast", around)
    assert [option.approach for option in (reading, *reading.alternatives)] == ["agility", "force"]


def test_an_unknown_act_can_still_be_rolled():
    reading = read("I yodel", INN)
    assert [option.kind for option in (reading, *reading.alternatives)] == ["story", "check"]


def test_too_long_a_line_is_refused():
    assert read("hide " * 400, INN).kind == "check"
    with pytest.raises(Invalid, match="2,000"):
        read("a" * 2001, INN)


WORDS = "i to try can not and if the her it stab give cast go use Odo oracle what is ? , . ( \" ' - 2nd it's wait roll"


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.text(max_size=60) | st.lists(st.sampled_from(WORDS.split())).map(" ".join), st.sampled_from([INN, FIGHT]))
def test_any_text_has_a_sound_reading(text, around):
    reading = read(text, around)
    for option in (reading, *reading.alternatives):
        assert option.kind != "check" or option.approach in APPROACHES
        assert option.target in (None, *around.people, *around.foes)


def test_the_lexicon_names_only_what_exists():
    known = lexicon()
    classes = {label for labels in known.classes.values() for label in labels}
    assert {word for word in known.words if word.startswith("@")} <= classes
    for topic in known.topics.values():
        assert set(topic.approaches) <= set(APPROACHES)
        assert topic.approaches or topic.kind in ("story", "rest")
    assert {topic.deed for topic in known.topics.values()} == {None, *get_args(Deed)}
    files = bundled("tables", "lexicon").glob("*.toml")
    sections = [tomllib.loads(file.read_text(encoding="utf-8")) for file in files]
    keys = {key for file in sections for name, topic in file.items() if name in known.topics for key in topic}
    assert keys <= {"kind", "approach", "deed", "reach", "do", "may", "cues", "manner", "about"}
