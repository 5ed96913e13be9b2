import pytest

from oracle.errors import Illegal
from tests.systems.spindle.table import Table, duel, foe, hero


def spend(faces, answers, points=3, **options):
    play = Table(hero(level=3, energy=points, resilience=2), faces=faces, answers=answers, **options)
    return play, play.check(difficulty=10)


def test_three_points_on_a_five_can_add_six():
    play, roll = spend([5], [3])
    assert (roll.throw.total, roll.grade, play.actor.energy, len(play.asked), len(play.rolls)) == (
        11,
        "success",
        0,
        1,
        1,
    )


def test_three_points_on_a_five_can_reroll_and_add_four_to_the_better():
    play, roll = spend([5, 7], ["choose", 3, "reroll", "add"])
    assert (roll.throw.total, roll.grade, play.actor.energy) == (11, "success", 0)


def test_energy_is_committed_once():
    play, roll = spend([5, 2], [1])
    assert (roll.throw.total, roll.grade, play.actor.energy, len(play.asked)) == (5, "failure", 2, 1)


def test_committed_energy_is_spent_even_if_it_was_not_needed():
    play, roll = spend([5, 15], [2])
    assert (roll.grade, play.actor.energy) == ("success", 1)


def test_spending_in_sequence_stops_at_success():
    play, roll = spend([5, 8], ["reroll", "add"], energy="sequential")
    assert (roll.throw.total, play.actor.energy, len(play.asked)) == (10, 1, 2)


def test_the_question_gives_each_bet_and_its_chance():
    [question] = spend([7], ["no"])[0].asked
    assert question.label == "Failure: 7 against 10. Spend energy? You have 3."
    assert question.options == {
        "0": "No, let it stand",
        "1": "Spend 1: roll again (55%)",
        "2": "Spend 2: add +4 (certain)",
        "choose": "Choose each point myself",
    }
    assert question.default == "2"


@pytest.mark.parametrize(("face", "points"), [(10, 3), (5, 0)])
def test_nothing_is_asked_after_a_success_or_without_energy(face, points):
    assert spend([face], [], points)[0].asked == []


def test_only_a_reroll_replaces_a_natural_one():
    play = Table(hero(level=3, energy=3), faces=[1, 2], answers=[1])
    assert play.check("presence", difficulty=5).grade == "success"
    assert not any("add" in label for label in play.asked[0].options.values())


def test_the_other_side_can_be_forced_to_roll_again():
    play, _, brute = duel(10, 19, 4, attacker=hero(energy=1), answers=["choose", "force"])
    assert (play.rolls[0].against.total, brute.resilience) == (4, 3)


def test_the_instigator_spends_before_the_responder_and_only_once():
    play, ada, brute = duel(9, 10, attacker=hero(level=2, energy=2), defender=foe(level=2, energy=2), answers=[1])
    [roll] = play.rolls
    assert (roll.throw.total, roll.against.total, ada.energy, brute.energy, len(play.asked)) == (11, 12, 1, 1, 1)


def test_a_player_may_spend_in_defence():
    play, _, ada = duel(12, 10, attacker=foe(), defender=hero(energy=1), answers=[1])
    assert play.asked[0].label == "Brute is about to hit Ada: 12 against 10. Spend energy? You have 1."
    assert (play.rolls[0].grade, ada.resilience) == ("tie", 2)


def test_borrowing_after_a_roll_and_the_rest_that_follows():
    play = Table(ada := hero(level=3), faces=[7], answers=[2])
    assert play.check(difficulty=10).grade == "success"
    assert play.asked[0].default == "0"
    assert (ada.resilience, ada.energy) == (2, 0)
    play.system.rest(play, ada, long=True)
    assert (ada.resilience, ada.energy) == (4, 1)
    play.system.rest(play, ada, long=True)
    assert (ada.resilience, ada.energy) == (6, 3)


def test_borrowing_keeps_resilience_above_zero_and_stops_at_the_level():
    assert "borrow" not in Table(hero()).offered()
    play = Table(ada := hero(level=3))
    with pytest.raises(Illegal):
        play.do("borrow", points=3)
    play.do("borrow", points=2)
    ada.resilience = 6
    play.do("borrow", points=1)
    assert (ada.energy, ada.resilience) == (3, 4)
    assert "borrow" not in play.offered()
