from collections import Counter

import pytest

from oracle.errors import Invalid
from oracle.solo.questions import answer_for, likelihood_named


@pytest.mark.parametrize(
    ("likelihood", "yes"),
    [("almost-impossible", 10), ("unlikely", 30), ("even", 50), ("likely", 70), ("almost-certain", 90)],
)
def test_a_fifth_of_each_answer_is_and_and_a_fifth_is_but(likelihood, yes):
    no = 100 - yes
    assert Counter(answer_for(face, likelihood) for face in range(1, 101)) == {
        "yes, and": yes / 5,
        "yes": yes * 3 / 5,
        "yes, but": yes / 5,
        "no, but": no / 5,
        "no": no * 3 / 5,
        "no, and": no / 5,
    }


def test_the_answers_run_from_best_to_worst():
    answers = [answer_for(face, "even") for face in (1, 25, 50, 51, 75, 100)]
    assert answers == ["yes, and", "yes", "yes, but", "no, but", "no", "no, and"]


def test_likelihoods_are_read_as_people_type_them():
    typed = ["LIKELY", " very unlikely", "50/50", "almost_certain"]
    assert [likelihood_named(name) for name in typed] == ["likely", "almost-impossible", "even", "almost-certain"]
    with pytest.raises(Invalid, match="Choose from"):
        likelihood_named("perhaps")


def ask(table, text, face):
    return table.play("ask", text=text, likelihood="even", faces=[face]).answer


def test_an_answer_stands_however_it_is_asked_again(table):
    assert ask(table, "Is the duke alive?", 25) == "yes"
    table.play("travel", thing="the inn")
    assert ask(table, "is the Duke really alive", 75) == "yes"
    assert ask(table, "Is the queen alive?", 75) == "no"


def test_an_answer_about_what_is_at_hand_holds_for_that_place(table):
    start = table.world.scene.place
    assert ask(table, "Is the door locked?", 25) == "yes"
    table.play("travel", thing="the inn")
    assert ask(table, "Is the door locked?", 75) == "no"
    table.play("travel", target=start)
    assert ask(table, "Is the door locked?", 75) == "yes"


def test_an_answer_about_the_moment_holds_for_the_scene(table):
    start = table.world.scene.place
    assert [ask(table, "Is it still raining?", face) for face in (25, 75)] == ["yes", "yes"]
    table.play("travel", thing="the inn")
    table.play("travel", target=start)
    assert ask(table, "Is it still raining?", 75) == "no"


def test_an_open_answer_stands_but_what_happens_next_is_always_new(table):
    assert len({tuple(table.type("Who killed the duke?").inspiration) for _ in range(4)}) == 1
    assert len({tuple(table.type("What happens next?").inspiration) for _ in range(4)}) == 4
