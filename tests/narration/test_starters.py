import pytest

from oracle.dice import Stream
from oracle.narration.checker import Checker
from oracle.narration.clauses import ended, forms
from oracle.narration.starters import starters
from oracle.solo.report import Beat
from tests.narration.scripted import ODO, report

APPROACHES = (None, "force", "agility", "endurance", "reason", "perception", "presence")
FIGHT = {"kind": "attack", "typed": "I stab the thug", "target": "the thug", "foes": ["the thug"]}


def begun(turn, recent=()):
    return starters(turn, Stream(1), recent)


def asked(question, answer):
    return report(kind="ask", typed=question, grade=None, answer=answer)


def every_kind_of_turn():
    for grade in ("success", "failure"):
        yield from (report(grade=grade, approach=approach, goal="cross the weir") for approach in APPROACHES)
        yield report(grade=grade, typed="I search for tracks", approach="perception")
        yield report(grade=grade, typed="I ask Odo for his boat", speaker=ODO)
        blow = Beat(kind="hit" if grade == "success" else "miss", who="you", whom="the thug")
        yield from (report(grade=grade, beats=[blow], talkers=talkers, **FIGHT) for talkers in ([], ["the thug"]))
    yield from (asked("Is there a boat?", answer) for answer in ("yes", "no"))
    yield report(kind="rest", typed="I rest", grade=None)
    yield report(kind="story", typed="", grade=None, new_scene=True)


@pytest.mark.parametrize("turn", list(every_kind_of_turn()))
def test_the_checker_passes_the_words_that_the_model_is_given(turn):
    for starter in begun(turn):
        words = starter.words.replace('"', "“")
        ending = "pewter, never pewter-grey" if turn.grade == "failure" and turn.speaker else "dull grey pewter"
        sentence = f"{words} {ending}." + "”" * words.count("“")
        assert Checker(turn, "The lead.").fault(sentence, starter.words) == "", sentence


@pytest.mark.parametrize(
    ("typed", "thing"),
    [
        ("I pick the lock", "The lock "),
        ("I lift the plank between the beams", "The plank "),
        ("I bend the bars of the window", "The bars "),
        ("I heave at the iron gate with my shoulder", "The iron gate "),
    ],
)
def test_the_first_sentence_is_about_what_was_acted_on(typed, thing):
    assert begun(report(typed=typed))[0].words.startswith(thing)


def test_what_was_not_found_is_not_named():
    for turn in (report(typed="I find the ledger", approach="perception"), asked("Is there a ledger?", "no")):
        assert not any("ledger" in starter.words for starter in begun(turn))


def test_a_room_that_is_not_empty_is_not_told_as_empty():
    assert begun(asked("Is there a guard?", "no"))[0].subject == "instead"
    assert "instead" not in {starter.subject for starter in begun(asked("Is the loft empty?", "no"))}


def test_only_people_taunt():
    assert any('"' in starter.words for starter in begun(report(talkers=["the thug"], **FIGHT)))
    assert not any('"' in starter.words for starter in begun(report(**FIGHT)))


def test_a_starter_waits_its_turn_before_it_comes_back():
    said = []
    for _ in range(3):
        said.append(begun(report(), said)[0].words)
    assert len(set(said)) == 3


@pytest.mark.parametrize(
    ("starter", "text", "kept"),
    [
        ("The lock will not", "The lock will not turn, but then it cl", "The lock will not turn."),
        ("The gate", "The gate groans on its hinges as you walk", "The gate groans on its hinges."),
        ("The lock is as stubborn as", "The lock is as stubborn as a mule in the", ""),
        ("The gate", "The gate is nothing but the rust of", ""),
        ('Odo says, "', "Odo says, “Go home. It is late. And ano", "Odo says, “Go home. It is late.”"),
        ('Odo says, "', "Odo says, “Go home,” and he", "Odo says, “Go home.”"),
        ('Odo says, "', "Odo says, “Go home. It is", ""),
    ],
)
def test_a_sentence_is_ended_where_it_turns_to_what_happens_next(starter, text, kept):
    assert ended(text, starter) == kept


def test_the_opening_clauses_of_a_sentence_are_tried_after_the_whole():
    whole = "The gate groans on its hinges, shedding the rust, and a guard appears."
    shorter = ["The gate groans on its hinges, shedding the rust.", "The gate groans on its hinges."]
    assert forms(whole, "The gate") == [whole, *shorter]
