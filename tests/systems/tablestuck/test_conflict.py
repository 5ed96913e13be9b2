from fractions import Fraction
from itertools import product

import pytest

from oracle.engine import Attempt, Play, Roll
from oracle.engine.params import accept_all
from oracle.engine.tape import Suspended
from oracle.errors import Illegal, Invalid

CARDS = [("Rope", "Vim", 1), ("Anvil", "Vim", 3), ("Boots", "Vim", 2), ("Diary", "Imagination", 5)]


def check(table, play, who, attempt=None, **given):
    attempt = attempt or Attempt(approach="force")
    table.game.check(play, who, attempt, accept_all(table.game.propose(play, who, attempt), given))
    return [event for event in play.events if isinstance(event, Roll)]


class Branch(Exception):
    pass


class Walk(Play):
    """Follows a path of outcomes, and stops at the first draw beyond it."""

    def draw(self, count):
        if not self.faces:
            raise Branch(count)
        return self.faces.pop(0)

    def roll(self, who, *sides):
        return [self.draw(size) + 1 for size in sides]


def enumerated(table, run, path=()):
    try:
        return Fraction(run(Walk(table.game, table.characters, None, faces=path, telling=False)) == "success")
    except Branch as branch:
        [count] = branch.args
        return sum(enumerated(table, run, (*path, n)) for n in range(count)) / count


@pytest.mark.parametrize(
    ("values", "chance"),
    [
        ({"attribute": 4, "cards": 2, "difficulty": 14}, Fraction(6, 13)),
        ({"attribute": 5, "opponent": 4}, Fraction(103, 169)),
        ({"attribute": 4, "difficulty": 5}, 1),
        ({"attribute": 4, "difficulty": 18}, 0),
    ],
)
def test_exact_values(table, values, chance):
    assert table.game.bare_odds(values).get("success", 0) == chance
    assert enumerated(table, lambda play: table.game.bare_check(play, values).grade) == chance


@pytest.mark.parametrize(
    "values", [{"difficulty": 9}, {"attribute": 4}, {"attribute": 4, "difficulty": 9, "opponent": 1}]
)
def test_missing_or_contradictory_names_are_refused(game, values):
    with pytest.raises(Invalid):
        game.bare_odds(values)


@pytest.mark.parametrize(
    ("opponent", "given"),
    [
        (None, {"difficulty": 17}),
        (None, {"sylladex": "random", "modifier": -2}),
        (None, {"checks": "3"}),
        (None, {"checks": "3", "sylladex": "random"}),
        ("bob", {}),
    ],
)
def test_odds_equal_an_enumeration(table, opponent, given):
    alice = table.add("alice", cards=CARDS)
    table.add("bob", "neutral", vim=6, cards=CARDS[1:])
    attempt = Attempt(approach="force", opponent=opponent)
    args = accept_all(table.game.propose(table.play(), alice, attempt), given)
    exact = table.game.odds(table.play(), alice, attempt, args)
    assert exact["success"] == enumerated(table, lambda play: table.game.check(play, alice, attempt, args))


def test_odds_of_a_contest_of_three(table):
    alice = table.add("alice", cards=[("Rope", "Vim", 1), ("Anvil", "Vim", 3)])
    table.add("bob", "neutral", vim=5, rank="major", cards=[("Boots", "Vim", 2)])
    attempt = Attempt(approach="force", opponent="bob")
    args = accept_all(table.game.propose(table.play(), alice, attempt), {})
    a, b, c = (
        Fraction(sum(mine + x >= theirs + y for x, y in product(range(13), repeat=2)), 169)
        for mine, theirs in [(7, 7), (5, 5), (4, 5)]
    )
    assert table.game.odds(table.play(), alice, attempt, args)["success"] == a * b + (a + b - 2 * a * b) * c


def test_at_will_plays_the_best_hand_that_fits(table):
    [roll] = check(table, table.play([4]), table.add("alice", cards=CARDS), difficulty=13)
    assert roll.throw.bonuses == [("Vim", 4), ("Anvil", 3), ("Boots", 2)]
    assert (roll.throw.total, roll.grade, roll.throw.dice[0].card) == (13, "success", True)


def test_a_hurried_hacker_can_play_only_the_card_that_fits(table):
    alice = table.add("alice", player=True, cards=[("Red Bull", "Imagination", 1), ("Candy Corn", "Vim", 1)])
    play = table.taped(faces=[7])
    [roll] = check(table, play, alice, Attempt(approach="reason", pressed=True))
    assert roll.throw.bonuses == [("Imagination", 4), ("Red Bull", 1)]
    assert "Candy Corn" in play.events[0].text


def test_the_actor_wins_a_tie(table):
    alice, _ = table.add("alice"), table.add("bob", "neutral", fleetness=5)
    [roll] = check(table, table.play([8, 7]), alice, Attempt(approach="agility", opponent="bob"))
    assert (roll.throw.total, roll.against.total, roll.grade) == (12, 12, "success")


def test_the_player_chooses_up_to_a_hand(table):
    alice = table.add("alice", player=True, cards=CARDS)
    with pytest.raises(Suspended) as asked:
        check(table, table.taped(), alice)
    assert list(asked.value.question.param.options) == ["Anvil", "Boots", "Rope"]
    assert check(table, table.taped(["rope"], [5]), alice)[0].throw.total == 10
    with pytest.raises(Illegal):
        check(table, table.taped(["rope, anvil, boots"]), alice)


def test_no_question_when_cards_cannot_matter(table):
    alice = table.add("alice", player=True, cards=CARDS)
    assert check(table, table.taped(), alice, difficulty=5)[0].grade == "success"
    assert check(table, table.taped(), alice, difficulty=23)[0].grade == "failure"


def test_one_hand_serves_several_checks_and_each_card_counts_once(table):
    alice = table.add("alice", player=True, cards=CARDS)
    rolls = check(table, table.taped([["Anvil"], ["Rope"]], [6, 6, 9]), alice, checks="3")
    assert [(roll.throw.total, roll.grade) for roll in rolls] == [(13, None), (11, None), (13, "success")]


def test_no_sylladex_in_strife(table):
    alice, _ = table.add("alice", cards=CARDS), table.add("imp", "foes")
    table.strife()
    assert check(table, table.play([5]), alice)[0].throw.total == 9


def test_circumstances_and_focus(table):
    alice = table.add("alice", title="Knight", aspect="Time")
    table.do(alice, "use-moment-of-clarity")
    attempt = Attempt(approach="force", edge=2, flaw=True, characteristic=True)
    assert check(table, table.play([1]), alice, attempt)[0].throw.total == 1 + 4 + 2 + (4 - 2 + 1)
    assert (alice.focus, alice.mangrit) == (0, 6)
