"""Every roll matters: what is promised before it is what follows it."""

import pytest

from oracle.engine import APPROACHES
from oracle.solo.stakes import stakes_of
from oracle.solo.world import Item, Obstacle, Way


def test_a_failure_costs_what_was_shown(new_table):
    seen = set()
    for seed in range(8):
        for approach in APPROACHES:
            table = new_table(seed=seed)
            world, hero = table.world, table.game.hero
            world.items["item-99"], world.tension = Item(name="a rope"), 6
            person = world.people[world.here.obstacle.person]
            cost = stakes_of(table.game, hero, table.attempt(approach)).cost
            table.check("failure", approach)
            happened = {
                "time": table.clock == 1,
                "harm": table.now.system.health(hero) < 1,
                "item": not world.items,
                "soured": person.attitude == -1,
                "danger": world.scene.threat is not None,
                "tension": world.tension == 7,
            }
            assert [name for name, did in happened.items() if did] == [cost]
            seen.add(cost)
    assert seen >= {"time", "harm", "item", "soured", "danger"}


def test_the_same_try_gets_harder(table):
    chances = []
    for _ in range(2):
        chances.append(table.now.propose(table.attempt("reason", "nothing", "easy")).chance)
        table.check("failure", "reason", "nothing", "easy")
    assert chances[0] > chances[1]


@pytest.mark.parametrize("more", [{"aim": "nothing"}, {"difficulty": "trivial"}])
def test_trivial_and_unrelated_actions_earn_nothing(table, more):
    table.check("triumph", **more)
    assert (table.world.here.obstacle.progress, table.world.items) == (0, {})


@pytest.mark.parametrize(
    ("line", "aim"),
    [
        ("I test the planks one by one", "goal"),
        ("I leap across", "goal"),
        ("I swim over the river", "goal"),
        ("I juggle three knives", "nothing"),
        ("I try to remember a poem", "nothing"),
        ("I search the bushes", "search"),
    ],
)
def test_a_typed_action_bears_on_the_goal_if_it_is_about_the_obstacle(table, line, aim):
    table.world.scene.people = []
    table.world.here.obstacle = Obstacle(
        text="The bridge has lost half its planks.",
        kind="hazard",
        goal="cross the river",
        ways=[Way(approach="perception", text="test the planks")],
        cleared="You are over.",
    )
    assert table.read(line).command.aim == aim


def test_a_place_can_be_searched_once(table):
    for _ in range(3):
        table.check("success", "perception", "search")
    assert len(table.world.items) == 1


def test_the_flaw_hinders_and_the_characteristic_helps(table):
    concept = table.game.hero.concept
    concept.hinders = concept.helps = None
    plain = table.now.propose(table.attempt("agility")).chance
    concept.helps = "agility"
    helped = table.now.propose(table.attempt("agility")).chance
    concept.helps, concept.hinders = None, "agility"
    # In Spindle each is a second d20.
    assert (helped, table.now.propose(table.attempt("agility")).chance) == (1 - (1 - plain) ** 2, plain**2)


def test_a_fitting_tool_helps_once(table):
    table.world.items["item-99"] = Item(name="a spyglass", use="reason")
    bare, equipped = (table.now.propose(table.attempt(item=item)).chance for item in ("", "item-99"))
    assert equipped > bare
    table.check("success", item="item-99")
    assert "item-99" not in table.world.items
