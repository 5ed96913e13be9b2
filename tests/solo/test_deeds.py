"""Typed deeds and edits by hand change the game's state."""

import pytest

from oracle.errors import Illegal, Invalid
from oracle.solo.world import Item


def carried(table):
    return [item.name for item in table.world.items.values()]


def test_take_buy_and_give(table):
    table.type("I take the lantern")
    table.type("I buy apples")
    assert carried(table) == ["a lantern", "some apples"]
    table.type("I drop the lantern")
    table.type("I grab the apples")
    table.type("I buy a rope")
    table.type("I buy a rope")
    assert carried(table) == ["some apples", "a rope", "a rope"]


def test_only_a_gift_of_worth_wins_a_friend(table):
    key = table.world.scene.people[0]
    name, person = table.game.characters[key].name, table.world.people[key]
    table.world.items |= {"item-98": Item(name="a pebble"), "item-99": Item(name="a ruby", use="valuable")}
    table.type(f"I give the pebble to {name}")
    assert person.attitude == 0
    table.type(f"I give {name} the ruby")
    assert (person.attitude, carried(table)) == (1, [])


def test_a_remedy_heals_and_is_gone(table):
    table.game.hero.resilience = 1
    table.world.items["item-99"] = Item(name="a healing draught", use="heal")
    table.type("I drink the healing draught")
    assert table.game.hero.resilience > 1
    assert carried(table) == []


def test_travel_puts_a_new_place_on_the_map_and_goes_back_to_a_known_one(table):
    start = table.world.here
    table.type("I walk to the lighthouse")
    assert table.world.here.name == "the lighthouse"
    assert start.links == [table.world.scene.place]
    table.type(f"I go back to {start.name}")
    assert table.world.here is start


def test_opponents_must_be_dealt_with(table):
    table.play("encounter")
    for line in ("I take a rest", "I buy a rope"):
        with pytest.raises(Illegal):
            table.type(line)
    assert table.read("I run away").command.aim == "threat"
    table.check("success", "agility", "threat")
    assert table.world.scene.threat is None
    assert [sheet.id for sheet in table.game.characters.values() if sheet.id.startswith("foe")] == []


@pytest.mark.parametrize("kind", ["item", "thread", "clock", "place"])
def test_a_thing_can_be_added_changed_and_removed(table, kind):
    things = getattr(table.world, f"{kind}s")
    before = set(things)
    table.play("edit", thing=kind, data={"name": "Old"})
    [key] = set(things) - before
    table.play("edit", thing=kind, target=key, data={"name": "New"})
    assert things[key].name == "New"
    table.play("edit", thing=kind, target=key)
    assert set(things) == before


def test_a_renamed_person_is_renamed_in_their_record(table):
    key = table.world.scene.people[0]
    old = table.game.characters[key].name
    table.play("edit", thing="person", target=key, data={"name": "Odo", "attitude": -1})
    assert "Odo is wary" in table.records[key].text
    assert old not in table.records[key].text


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        ({"thing": "clock", "target": "plan"}, "cannot go on without"),
        ({"thing": "clock", "data": {"name": "Tide", "filled": 7, "segments": 6}}, "cannot have 7 filled"),
        ({"thing": "item", "data": {"weight": 3}}, "no 'weight'"),
        ({"thing": "game", "data": {"tension": 10}}, "tension"),
        ({"thing": "sheet", "target": "hero-1", "data": {"resilience": 999}}, "break the rules"),
        ({"thing": "weather"}, "Choose from"),
    ],
)
def test_an_edit_that_would_break_the_game_is_refused(table, edit, reason):
    with pytest.raises((Illegal, Invalid), match=reason):
        table.play("edit", **edit)
