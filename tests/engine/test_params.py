import pytest

from oracle.engine import Number, PickOne, PickSome, Text
from oracle.engine.params import accept_all
from oracle.engine.tape import read_faces
from oracle.errors import Illegal, Invalid

SPEND = PickOne("spend", "Spend", {"no": "Keep it", "reroll": "Reroll the die", "reduce": "Reduce the harm"}, "no")
CARDS = PickSome("cards", "Cards", {"1": "Ace", "11": "Jack", "12": "Queen"}, [], most=2)
POINTS = Number("points", "Points", -2, 5, 0)


@pytest.mark.parametrize(
    ("param", "typed", "value"),
    [
        (SPEND, " REROLL ", "reroll"),
        (SPEND, "keep it", "no"),
        (SPEND, "red", "reduce"),
        (CARDS, "ace; Queen,", ["1", "12"]),
        (CARDS, "1,1", ["1"]),
        (CARDS, "None", []),
        (POINTS, "+3", 3),
        (POINTS, "−2", -2),
        (Text("why", "Why"), " two\n words ", "two words"),
    ],
)
def test_answers_are_read_as_people_type_them(param, typed, value):
    assert param.accept(typed) == value


@pytest.mark.parametrize(
    ("param", "typed", "reason"),
    [
        (SPEND, "re", "more than one of: reroll, reduce"),
        (SPEND, "", "is not one of"),
        (CARDS, "ace, jack, queen", "from 0 to 2, not 3"),
        (POINTS, "6", "from -2 to 5"),
        (POINTS, "2.5", "not a whole number"),
        (Text("why", "Why"), "x" * 2001, "at most 2000"),
    ],
)
def test_a_refusal_names_its_cause(param, typed, reason):
    with pytest.raises((Illegal, Invalid), match=reason):
        param.accept(typed)


def test_what_is_left_out_takes_its_default():
    assert accept_all([SPEND, POINTS], {"points": "1"}) == {"spend": "no", "points": 1}
    with pytest.raises(Invalid, match="You can set: spend"):
        accept_all([SPEND], {"luck": 1})


def test_physical_dice_take_any_usual_separator():
    assert [read_faces(typed) for typed in ("10,4", "10 4", " 10; 4 ", "10+4")] == [[10, 4]] * 4
    with pytest.raises(Invalid, match="whole numbers"):
        read_faces("ten")
