import pytest

from oracle.narration.context import Turn
from oracle.narration.stage import Stage
from oracle.solo.report import Figure
from tests.narration.scripted import report

ILSA = Figure(name="Ilsa Crane", pronouns="she", role="tanner")
YARD = report(new_scene=True, place="the Tannery", features=["a vat of lye"], people=[ILSA])
EARLIER = [Turn(YARD, "You meet Ilsa Crane by the vat."), Turn(report(new_scene=True), "You reach the mill.")]


@pytest.mark.parametrize(
    ("sentence", "stranger"),
    [
        ("Odo leans on the millstone.", ""),
        ("Odo gives a guarded look.", ""),
        ("Odo is as stiff as a soldier.", ""),
        ("Odo says, “Ask Ilsa.”", ""),
        ("Odo says, “Ask Gandalf.”", "Gandalf"),
        ("Ilsa leans on the millstone.", "Ilsa"),
        ("Steam rises from the vat.", "vat"),
        ("Two guards lean on the millstone.", "guards"),
        ("The light gleams on your sword.", "sword"),
        ("A key lies in the dust.", "key"),
    ],
)
def test_only_what_is_in_the_scene_may_be_described(sentence, stranger):
    assert Stage(report(), "The lead.", EARLIER, "Ilsa Crane is a tanner.").stranger(sentence) == stranger


def test_what_the_player_names_is_there():
    assert Stage(report(typed="I show the guard my sword"), "", EARLIER).stranger("The guard eyes the sword.") == ""


def test_a_hero_who_is_alone_has_nobody_to_watch_them():
    assert Stage(report(people=[]), "", []).stranger("The dust settles on her boots.") == "her"


@pytest.mark.parametrize(
    ("typed", "speech", "stranger"),
    [
        ("What do you know about this place?", "It's called the Tannery.", "Tannery"),
        ("Good day", "Welcome to the Tannery.", "Tannery"),
        ("Where does Ilsa work?", "At the Tannery.", ""),
        ("How far is the Tannery from here?", "The Tannery is a mile off.", ""),
    ],
)
def test_nobody_gives_this_place_the_name_of_another(typed, speech, stranger):
    assert Stage(report(typed=typed), "", EARLIER, "the Tannery").stranger(f"Odo says, “{speech}”") == stranger
