from oracle.narration import context
from oracle.narration.context import Transcript, Turn
from oracle.narration.preferences import load_preferences
from oracle.narration.recall import relevant
from oracle.solo.records import Record
from tests.narration.scripted import report

HOB = Record(id="hob", kind="person", name="Hob Tarn", text="Hob Tarn, a carter, hates goblins, but drinks too much.")


def search(words):
    return [HOB] if any(word in HOB.text.lower() for word in words) else []


def test_a_person_is_recalled_by_name_or_trade_but_not_by_what_they_hate():
    for typed, recalled in [("I wave to Hob", [HOB.text]), ("I hail a carter", [HOB.text]), ("I fight goblins", [])]:
        assert relevant(report(typed=typed), search) == recalled


def test_a_record_that_the_history_holds_is_not_sent_again():
    story = Transcript([Turn(report(), f"You meet someone. {HOB.text}")])
    story.recall = lambda turn: [HOB.text, "The ford: The ferryman takes only pearls."]
    cue = context.cue(report(), story, context.prefix(story, load_preferences()))
    assert ("pearls" in cue, "carter" in cue) == (True, False)
