import pytest

from oracle.narration.checker import Checker
from oracle.narration.context import Turn
from oracle.narration.sentences import split
from oracle.solo.report import Beat
from tests.narration.scripted import ODO, report

FAILED = report()
WON = report(grade="success")
REFUSED = report(typed="I ask Odo for his boat", speaker=ODO)
NO = report(kind="ask", typed="Is the gate unlocked?", grade=None, answer="no")
MISSED = report(kind="attack", typed="I stab", beats=[Beat(kind="miss", who="you", whom="the thug")], foes=["the thug"])
HIT = MISSED.model_copy(update={"grade": "success", "beats": [Beat(kind="hit", who="you", whom="the thug")]})


@pytest.mark.parametrize(
    ("turn", "sentence", "fault"),
    [
        (FAILED, "The tumblers grate and hold.", ""),
        (FAILED, "You hear rats behind the panelling.", ""),
        (FAILED, "The mechanism does not give way.", ""),
        (FAILED, "The door swings open.", "reverses the outcome"),
        (FAILED, "Finally, something shifts.", "reverses the outcome"),
        (FAILED, "It does not look easy, but the bolt yields.", "reverses the outcome"),
        (WON, "The door swings open.", ""),
        (WON, "The bolt refuses to move.", "reverses the outcome"),
        (REFUSED, "Odo frowns and says, “Not today.”", ""),
        (REFUSED, "Odo frowns and says, “Very well, it is yours.”", "reverses the outcome"),
        (NO, "Rust streaks the heavy chain.", ""),
        (NO, "The gate stands unlocked and ajar.", "reverses the outcome"),
        (NO, "It swings open at a touch.", "reverses the outcome"),
        (MISSED, "The blade pierces his shoulder.", "reverses the outcome"),
        (HIT, "The thug gasps in pain.", ""),
        (HIT, "The thug lies dead on the boards.", "invents a change"),
        (HIT, "The thug collapses.", "invents a change"),
        (HIT, "The thug's eyes widen as you strike again.", "acts for the hero"),
        (WON, "A hooded figure waits on the stairs.", "invents a change"),
        (FAILED, "Blood wells from your thumb.", "invents a change"),
        (FAILED, "Your lockpick snaps.", "invents a change"),
        (WON, "Odo hands you a silver ring.", "invents a change"),
        (FAILED, "You decide to try the window.", "acts for the hero"),
        (WON, "You quickly barricade the stairs.", "acts for the hero"),
        (FAILED, "“Blast it,” you mutter.", "acts for the hero"),
        (FAILED, "Wren sighs heavily.", "acts for the hero"),
        (FAILED, "Roll again to see.", "out of the story"),
        (FAILED, "What do you do now?", "out of the story"),
        (FAILED, "The keyhole is choked: rust, wax and old grit.", ""),
        (FAILED, "Mood: damp and quiet.", "not prose"),
        (FAILED, "The total is 14 against the lock.", "not prose"),
        (FAILED, "![a picture](somewhere) hangs there.", "not prose"),
        (FAILED, "The tumblers grate and", "cut off"),
        (FAILED, "The sill is as dry and brittle.", "cut off"),
        (FAILED, "The sill is as dry and brittle as straw.", ""),
        (FAILED, "Rain drums on the roof above.", "repeats"),
        (FAILED, "The stone is as stubborn as the stones of the earth.", "repeats"),
        (FAILED, "The stone is as stubborn as a mule.", ""),
        (FAILED, "Your arms strain against the strain of the strain.", "repeats"),
        (FAILED, "Odo scratches his beard, squints upward and mutters, “Rain drums on the roof.”", "repeats"),
        (FAILED, "A spider watches from the hinge.", "avoided subject"),
    ],
)
def test_each_fault_is_named(turn, sentence, fault):
    assert Checker(turn, "The lead.", [Turn(turn, "Rain drums on the roof.")], ["Spiders"]).fault(sentence) == fault


def test_a_sentence_is_complete_only_once_the_next_begins():
    assert split("Dr. Vane waits. He") == (["Dr. Vane waits."], "He")
    assert split('"No. Go!" says Odo. It') == (["“No. Go!” says Odo."], "It")
    assert split("It waits.") == ([], "It waits.")
