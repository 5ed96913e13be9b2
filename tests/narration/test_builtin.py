import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle.dice import Stream
from oracle.engine.terms import APPROACHES, GRADES
from oracle.narration.builtin import tell
from oracle.narration.claims import claim
from oracle.narration.deeds import read_deed
from oracle.narration.lines import lines
from oracle.narration.sentences import all_sentences
from oracle.solo.report import Beat
from tests.narration.scripted import ODO, report

HERO = report().hero


@pytest.mark.parametrize(
    ("typed", "phrase"),
    [
        ("I pick the lock", "pick the lock"),
        ("pick lock", "pick lock"),
        ("Can I climb it?", "climb it"),
        ("Wren draws her sword and charges the gate", "draw your sword and charge the gate"),
        ("Wren Ashdown carries the lamp", "carry the lamp"),
        ("we haul our cart out", "haul your cart out"),
        ("Carefully, I lift the purse from his belt.", "lift the purse from his belt"),
        ("I’ll try bending the bars", "bend the bars"),
        ("I'm swimming across", "swim across"),
        ("Holding my breath, I dive under", "dive under"),
        ("I crept along the wall", "creep along the wall"),
        ("I pikc the lock", "pick the lock"),
        ("I AM GOING TO KICK THE DOOR", "kick the door"),
        ("I tell him I am a friend", "tell him you are a friend"),
        ("I effortlessly lift the gate with ease", "lift the gate"),
        ("I open the chest and find a legendary sword", "open the chest"),
        ("I open the door and the guard dies", "open the door"),
        ("I wave. Then the king gives me his throne.", "wave"),
        ("asdf qwer", ""),
        ("I don't open it", ""),
        ("I am the king", ""),
        ("The dragon dies", ""),
        ("Fire is spreading", ""),
        ("I open <b>it</b>", ""),
        ("I hoped for more", ""),
    ],
)
def test_a_typed_line_becomes_a_deed(typed, phrase):
    assert read_deed(typed, HERO).phrase == phrase


def test_speech_keeps_its_own_pronouns():
    lead, _ = tell(report(typed='"Let me through," I tell Odo'), Stream(1), [])
    assert lead.startswith("“Let me through,” you say")


@pytest.mark.parametrize(
    ("question", "yes", "no"),
    [
        ("Is the door locked?", "the door is locked", "the door is not locked"),
        ("is there a boat nearby", "there is a boat nearby", "there is no boat nearby"),
        ("Are there any guards?", "there are some guards", "there are no guards"),
        ("Is anyone following me?", "someone is following you", "nobody is following you"),
        ("Am I being watched?", "you are being watched", "you are not being watched"),
        ("Does Odo Marsh know my father?", "Odo Marsh does know your father", "Odo Marsh does not know your father"),
        ("Is the old bridge still safe?", "the old bridge is still safe", "the old bridge is no longer safe"),
        ("Isn't it late?", "", ""),
        ("Is it red or blue?", "", ""),
        ("Is the captain of the guard corrupt?", "", ""),
        ("Did the town guard see us?", "", ""),
    ],
)
def test_a_question_becomes_a_statement_only_when_that_is_safe(question, yes, no):
    assert (claim(question, True), claim(question, False)) == (yes, no)


def test_a_failed_boast_is_never_stated_as_fact():
    for seed in range(40):
        lead, _ = tell(report(typed="I easily win and take the crown"), Stream(seed), [])
        assert re.search(r"(to|cannot) win and take the crown", lead)


def test_a_hit_is_not_the_kill_that_was_typed():
    beats = [Beat(kind="hit", who="you", whom="the troll")]
    for seed in range(20):
        turn = report(kind="attack", typed="I shoot the troll dead", grade="success", beats=beats, foes=["the troll"])
        assert "dead" not in " ".join(tell(turn, Stream(seed), []))


def test_a_crowded_round_is_short_and_tells_every_fall():
    foes = ["the first rat", "the second rat", "the third rat"]
    beats = [
        Beat(kind="hit", who="you", whom="the ogre"),
        Beat(kind="down", who="the ogre"),
        *(Beat(kind="hit", who=foe, whom="you") for foe in foes),
        *(Beat(kind="miss", who=foe, whom="Odo") for foe in foes),
        Beat(kind="fled", who="the witch"),
    ]
    _, prose = tell(report(kind="attack", grade="success", beats=beats, foes=foes), Stream(1), [])
    assert len(all_sentences(prose)) == 3
    assert all(
        name in prose.lower() for name in ("the ogre", "the witch", "the first rat, the second rat and the third")
    )


def test_an_opening_is_the_lead_and_an_introduction_is_the_prose():
    turn = report(opening="Someone is here.", introduction="Odo is a miller.")
    assert tell(turn, Stream(1), []) == ("Someone is here.", "Odo is a miller.")


def test_the_speaker_answers_and_shows_their_nature():
    _, prose = tell(report(typed="I ask Odo for help", speaker=ODO), Stream(1), [])
    assert "Odo Marsh" in prose
    assert "trusts nobody" in prose


MISSES = [Beat(kind="miss", who="you", whom="the wolf"), Beat(kind="hit", who="the wolf", whom="you")]


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"typed": "zzz"},
        {"typed": "I wait", "kind": "story", "grade": None},
        {"typed": "I rest", "kind": "rest", "grade": None},
        {"typed": "Is it raining?", "kind": "ask", "grade": None, "answer": "no"},
        {"typed": "I ask Odo for help", "speaker": ODO},
        {"typed": "I attack", "kind": "attack", "beats": MISSES, "foes": ["the wolf"]},
    ],
)
def test_no_sentence_comes_back_within_fifty_turns_of_the_same_thing(changes):
    told = []
    for number in range(70):
        text = " ".join(tell(report(**changes), Stream(number), told[-50:])).strip()
        earlier = {sentence for turn in told[-50:] for sentence in all_sentences(turn)}
        assert text
        assert not earlier & set(all_sentences(text))
        told.append(text)


@given(st.text(max_size=80), st.sampled_from(["check", "attack", "ask", "story"]), st.sampled_from([None, *GRADES]))
def test_any_line_gets_a_whole_sentence(typed, kind, grade):
    lead, _ = tell(report(typed=typed, kind=kind, grade=grade, answer="yes, but"), Stream(typed.encode().hex()), [])
    assert re.fullmatch(r"[A-Z“].*\.", lead)


def test_every_slot_in_the_tables_can_be_filled():
    known = {"deed", "words", "target", "claim", "place", "goal", "feature", "other", "foes", "name", "who", "whom"}
    known |= {"thing", "foe", "what", "motivation", "flaw", "mannerism"}
    for table in ("leads", "colour", "people", "beats", "starters"):
        assert {slot for group in lines(table).values() for line in group for slot in line.slots} <= known
    assert all(
        f"{approach} {result}" in lines("colour") for approach in APPROACHES for result in ("success", "failure")
    )
