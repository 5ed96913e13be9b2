from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from oracle.engine import Attempt
from oracle.engine.registry import load_system
from oracle.errors import Invalid
from oracle.systems.spindle.sheet import Consequence, Specialization
from tests.systems.spindle.table import Table, foe, hero, petrichor


def test_petrichor_fails_with_strength_and_succeeds_with_acrobatics():
    weak = Table(petrichor(), faces=[10]).check("force", difficulty=10)
    assert (weak.throw.total, weak.grade) == (7, "failure")
    assert Table(petrichor(), faces=[10]).check("agility", ["Acrobatics"]).throw.total == 16


def test_a_critical_doubles_a_positive_modifier_only():
    assert Table(petrichor(), faces=[20]).check("agility", ["Acrobatics"]).throw.total == 32
    roll = Table(petrichor(), faces=[20]).check("force", difficulty=30)
    assert (roll.throw.total, roll.grade) == (17, "triumph")


@pytest.mark.parametrize(("face", "grade"), [(10, "success"), (9, "failure"), (1, "disaster")])
def test_meeting_the_difficulty_succeeds(face, grade):
    assert Table(hero(), faces=[face]).check(difficulty=10).grade == grade


@pytest.mark.parametrize(
    ("boosts", "knacks", "multiplier"),
    [
        (0, [], 1),
        (0, ["Book-learned"], 2),
        (0, ["Dictionaries"], 4),
        (1, ["Book-learned"], 4),
        (2, ["Book-learned"], 6),
        (1, ["Dictionaries", "Atlases"], 8),
        (0, ["Book-learned", "Riddles"], 2),
    ],
)
def test_multipliers(boosts, knacks, multiplier):
    books = Specialization(
        name="Book-learned", ability="Intelligence", boosts=boosts, subspecializations=["Dictionaries", "Atlases"]
    )
    who = hero((1, 0, 0, 3, 0, 0), specializations=[books, Specialization(name="Riddles", ability="Intelligence")])
    assert Table(who, faces=[5]).check("reason", knacks).throw.total == 5 + 3 * multiplier


def test_a_specialization_applies_only_to_its_own_ability():
    assert Table(petrichor(), faces=[10]).check("agility", ["Acrobatics"], ability="Wisdom").throw.total == 11


def test_a_negative_specialization_doubles_the_penalty():
    who = hero((-2, 0, 0, 0, 2, 4), specializations=[Specialization(name="Weak Grip", ability="Strength")])
    assert Table(who, faces=[10]).check("force", ["Weak Grip"]).throw.total == 6


@pytest.mark.parametrize(
    ("circumstances", "dice", "kept"),
    [
        ({"edge": 1, "characteristic": True}, 3, 17),
        ({"flaw": True}, 2, 4),
        ({"flaw": True, "characteristic": True}, 1, 9),
    ],
)
def test_advantages_stack_and_cancel(circumstances, dice, kept):
    play, attempt = Table(hero(), faces=[9, 4, 17]), Attempt(approach="force", **circumstances)
    play.system.check(play, play.actor, attempt, play.proposal(attempt))
    throw = play.rolls[0].throw
    assert (len(throw.dice), [die.face for die in throw.dice if die.kept], throw.total) == (dice, [kept], kept)


@pytest.mark.parametrize(
    ("faces", "ability", "grade"),
    [
        ((3, 2), "Strength", "success"),
        ((18, 19), "Strength", "failure"),
        ((18, 19), "Charisma", "success"),
        ((7, 7), "Strength", "tie"),
        ((2, 1), "Strength", "triumph"),
        ((19, 20), "Charisma", "disaster"),
        ((20, 20), "Charisma", "success"),
        ((1, 1), "Charisma", "success"),
        ((20, 20), "Strength", "tie"),
    ],
)
def test_active_resistance(faces, ability, grade):
    play = Table(hero(), foe(), faces=faces)
    assert play.check(opponent="brute", ability=ability).grade == grade
    assert play.characters["brute"].off_balance == (grade == "tie")


def test_what_a_critical_miss_costs_outside_combat():
    climber, scholar, daredevil = (hero(energy=1) for _ in range(3))
    Table(climber, faces=[1], answers=[0]).check("force")
    Table(scholar, faces=[1], answers=[0]).check("reason")
    Table(daredevil, faces=[1], answers=[0]).check("force", difficulty=19)
    assert [(who.resilience, who.energy) for who in (climber, scholar, daredevil)] == [(1, 1), (2, 0), (2, 1)]
    assert [c.severity for c in daredevil.consequences] == ["moderate"]


@pytest.mark.parametrize(
    ("faces", "option", "gains"),
    [((18, 7), "yes", (1, 0)), ((17, 7), "yes", (1, 0)), ((16, 7), "yes", (0, 0)), ((7, 18), "yes", (0, 1)),
     ((18, 7), "no", (0, 0))],
)  # fmt: skip
def test_significant_differences(faces, option, gains):
    ada, brute = hero(energy=1), foe(energy=1)
    play = Table(ada, brute, faces=faces, answers=[0], significant_differences=option)
    play.check(opponent="brute")
    assert (ada.spendable - 1, brute.spendable - 1) == gains
    play.system.rest(play, ada, long=False)
    assert ada.spendable == 1


@pytest.mark.parametrize(
    ("values", "chance"),
    [
        ({"modifier": 0, "difficulty": 10}, "11/20"),
        ({"modifier": 6, "difficulty": 15}, "3/5"),
        ({"modifier": 0, "difficulty": 25}, "1/20"),
        ({"modifier": -3, "difficulty": 10, "advantage": 1}, "16/25"),
        ({"modifier": 2, "difficulty": 12, "advantage": -3}, "14641/160000"),
        ({"modifier": 0, "opponent": 0}, "190/400"),
        ({"modifier": 1000, "difficulty": 2}, "19/20"),
    ],
)
def test_exact_values(values, chance):
    odds = load_system("spindle").bare_odds(values)
    assert odds.get("success", 0) + odds["triumph"] == Fraction(chance)
    assert sum(odds.values()) == 1


@pytest.mark.parametrize("values", [{}, {"modifier": 1}, {"modifier": 1, "difficulty": 9, "opponent": 2}])
def test_bare_checks_refuse_missing_and_contradictory_names(values):
    with pytest.raises(Invalid, match="Spindle needs"):
        load_system("spindle").bare_odds(values)


def test_a_bare_check_shows_its_dice():
    play = Table(hero(), faces=[10, 4])
    roll = play.system.bare_check(play, {"modifier": 2, "difficulty": 12, "advantage": -1})
    assert (roll.throw.total, roll.grade, [die.kept for die in roll.throw.dice]) == (6, "failure", [False, True])


@pytest.mark.parametrize(("opponent", "edge", "dice"), [(None, 0, 2), (None, 2, 2), ("brute", 1, 2), ("brute", 0, 3)])
def test_odds_equal_an_enumeration_of_the_real_check(opponent, edge, dice):
    game, attempt = (
        load_system("spindle"),
        Attempt(approach="agility", knacks=["Acrobatics"], opponent=opponent, edge=edge),
    )

    def table(faces=()):
        lame = petrichor(consequences=[Consequence(severity="severe", name="a ruined knee")])
        return Table(lame, foe((0, 0, 0, 0, 2, 2)), faces=faces, game=game)

    play = table()
    args = play.proposal(attempt)
    tables = (table(faces) for faces in product(range(1, 21), repeat=dice))
    counts = Counter(game.check(each, each.actor, attempt, args) for each in tables)
    assert game.odds(play, play.actor, attempt, args) == {grade: Fraction(n, 20**dice) for grade, n in counts.items()}


def test_the_roll_is_described_in_a_line():
    play, attempt = Table(petrichor()), Attempt(approach="agility", knacks=["Acrobatics"], flaw=True, pressed=True)
    line = play.system.describe(play, play.actor, attempt, play.proposal(attempt))
    assert line == "Dexterity (Acrobatics) +6 against 13, with disadvantage"
