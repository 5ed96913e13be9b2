from fractions import Fraction

import pytest

from oracle.dice import Stream
from oracle.engine import Move
from oracle.engine.fights import end_fight, start_fight
from oracle.engine.registry import load_system
from oracle.errors import Illegal
from oracle.systems.tablestuck.sheet import Sprite

KNIGHT = {"title": "Knight", "aspect": "Time"}


def duel(table, **fields):
    pair = table.add("alice", vim=5, **fields), table.add("imp", "foes")
    table.strife()
    return pair


def reachable(table, who):
    action = table.offers(who).get("aggress")
    return list(action.params[0].options) if action else []


def test_aggress_needs_the_higher_score(table):
    alice, imp = duel(table)
    assert table.game.action_odds(table.play(), alice, Move("aggress", {"target": "imp"}))["success"] == Fraction(7, 13)
    assert table.do(alice, "aggress", [6, 7])[0].grade == "failure"
    assert table.do(alice, "aggress", [7, 7, 3, 4])[0].grade == "success"
    assert imp.vitality == 40 - (3 + 4 + 5)


@pytest.mark.parametrize(
    ("specibus", "mode", "faces", "sides", "attribute", "defence"),
    [
        ("Finesse-kind", "one-handed", [13, 1, 1], [4], 6, 7),
        ("Finesse-kind", "one-handed", [12, 1, 1], [8], 6, 7),
        ("Finesse-kind", "two-handed", [12, 1, 1, 1], [8, 8], 6, 6),
        ("Blade-kind", "one-handed", [13, 1, 1], [8], 5, 7),
        ("Crusher-kind", "two-handed", [13, 1, 1, 1], [8, 8], 5, 6),
        ("Reaching-kind", "reaching", [13, 1, 1], [10], 5, 6),
        ("Reaching-kind", "defensive", [13, 1, 1], [8], 5, 7),
        ("Fist-kind", "haymaker", [13, 1, 1], [10], 5, 6),
        ("Fist-kind", "jab", [13, 1, 1], [6], 5, 7),
        ("Light Ranged-kind", "one-handed", [13, 1, 1], [6], 6, 7),
        ("Heavy Ranged-kind", "two-handed", [13, 1, 1, 1, 1], [6, 6, 6], 8, 5),
        ("Random-kind", "two-handed", [2, 13, 1, 1, 1], [6, 6], 7, 5),
    ],
)
def test_specibi(table, specibus, mode, faces, sides, attribute, defence):
    alice, imp = duel(table, fleetness=6, gambit=7, imagination=8, specibus=specibus, mode=mode)
    damage = table.do(alice, "aggress", faces)[-1]
    assert [die.sides for die in damage.throw.dice] == sides
    assert imp.vitality == 40 - len(sides) - attribute
    assert table.do(imp, "aggress", [1, 13])[0].against.total == 13 + defence


def test_abjure_adds_to_soak_until_the_next_turn(table):
    alice, imp = duel(table, fleetness=7, armour="Padded coat")
    table.do(alice, "abjure")
    assert table.do(imp, "aggress", [13, 1, 3, 3])[0].against.total == 8
    assert alice.vitality == 50 - (6 + 4 - 1 - 2)
    table.game.begin_turn(table.play(), alice)
    table.do(imp, "aggress", [13, 1, 3, 3])
    assert alice.vitality == 43 - 9


def test_soak_never_heals(table):
    alice, imp = duel(table, armour="Scrap plate")
    imp.attributes["Vim"] = 1
    table.do(alice, "abjure")
    table.do(imp, "aggress", [13, 1, 1, 1])
    assert alice.vitality == 50


def test_abscond_is_automatic_until_attacked(table):
    alice, _ = duel(table)
    assert table.do(alice, "abscond") == []
    assert table.fight.left == {"alice": "fled"}


def test_failing_to_abscond_costs_two_defence(table):
    alice, imp = duel(table)
    table.do(imp, "aggress", [1, 13])
    assert table.do(alice, "abscond", [7, 7])[0].grade == "failure"
    assert table.do(imp, "aggress", [1, 13])[0].against.total == 15
    table.do(alice, "abscond", [8, 7])
    assert "alice" in table.fight.left


def test_a_hero_near_death_is_told_to_abscond(table):
    alice, imp = duel(table)

    def advice(vitality):
        alice.vitality = vitality
        return table.game.suggest(table.play(), alice).action

    alice.player, alice.sprite = True, None
    assert (advice(50), advice(5)) == ("aggress", "abscond")
    alice.sprite = Sprite(prototypes=[], before_entry=0)
    assert advice(5) == "aggress"  # the sprite can still save her
    alice.sprite.spent = True
    assert advice(5) == "abscond"
    imp.vitality = 3
    assert advice(5) == "aggress"


def test_columns(table):
    sword, spear = table.add("sword"), table.add("spear", specibus="Reaching-kind")
    bow, late = table.add("bow", specibus="Light Ranged-kind"), table.add("late")
    ogre, _ = table.add("ogre", "foes"), table.add("imp", "foes")
    table.strife(back=["bow", "late", "imp"])
    assert [reachable(table, who) for who in (sword, spear, bow, late)] == [
        ["ogre"],
        ["ogre", "imp"],
        ["ogre", "imp"],
        [],
    ]
    assert table.game.suggest(table.play(), late) == Move("arrange")
    table.do(spear, "switch", mode="defensive")
    assert reachable(table, spear) == ["ogre"]
    ogre.vitality = 0
    assert reachable(table, sword) == ["imp"]


def test_arranging_and_switching_are_free_once_a_turn(table):
    alice, _, _ = table.add("alice"), table.add("bob"), table.add("imp", "foes")
    table.strife(back=["bob"])
    table.do(alice, "swap", target="bob")
    assert (table.fight.positions, table.fight.actions_left) == ({"alice": 0, "bob": 1, "imp": 2}, 1)
    table.do(alice, "switch")
    assert table.fight.actions_left == 1
    for action in ("arrange", "abscond", "switch"):
        with pytest.raises(Illegal):
            table.do(alice, action)


def test_initiative_ties_go_to_fleetness_and_then_a_redraw(table):
    fighters = [table.add("a"), table.add("b", fleetness=6), table.add("c", "foes"), table.add("d", "foes")]
    play, cards = table.play(), [7, 5, 7, 12, 3, 3, 1, 2]
    play.draw = lambda count: cards.pop(0)
    assert start_fight(play, fighters, []).order == ["d", "b", "c", "a"]


def test_an_empty_vial_is_death_and_rest_does_not_undo_it(table):
    alice, imp = duel(table, vitality=6)
    table.do(imp, "aggress", [13, 1, 1, 1])
    for revive in (table.game.mend, table.game.milestone, lambda *args: table.game.rest(*args, long=True)):
        revive(table.play(), alice)
    assert table.game.status(alice) == "dead"


def test_a_sprite_saves_once_between_milestones(table):
    alice, game, play = table.add("alice", vitality=3, sprite=Sprite(prototypes=["old cat"])), table.game, table.play()
    game.harm(play, alice, False)
    assert (game.status(alice), game.health(alice)) == ("down", 0)
    game.rest(play, alice, True)
    assert (alice.vitality, alice.sprite.spent) == (40, True)
    game.milestone(play, alice)
    assert (alice.vitality, alice.sprite.spent) == (40, False)
    for _ in range(3):
        game.harm(play, alice, True)
    game.rest(play, alice, False)
    assert (game.status(alice), alice.vitality) == ("up", 13)
    game.harm(play, alice, True)
    assert game.status(alice) == "dead"


def test_the_rescue_can_be_turned_off(table):
    game = load_system("tablestuck", options={"rescue": "no"})
    alice = table.add("alice", vitality=3, sprite=Sprite(prototypes=["old cat"]))
    game.harm(table.play(), alice, False)
    assert game.status(alice) == "dead"


def test_the_slain_drop_grist_and_gel(table):
    alice, bob = table.add("alice", vitality=30), table.add("bob", vitality=35)
    table.add("ogre", "foes", rank="major", vitality=0)
    table.add("coward", "foes", rank="major")
    table.strife()
    table.fight.left["coward"] = "fled"
    end_fight(table.play(), "won")
    assert (alice.grist, bob.grist, alice.vitality, bob.vitality) == (8, 8, 40, 37)


def test_only_prototypings_before_entry_give_templates(table):
    alice = table.add("alice", sprite=Sprite(prototypes=["dead crow"]))
    table.do(alice, "prototype", **{"with": "old cat"})
    imps = [table.add(f"imp{n}", "foes") for n in range(12)]
    play = table.play()
    start_fight(play, [alice, *imps], [])
    assert {tuple(imp.strife.effects) for imp in imps} == {(), ("Winged",)}
    end_fight(play, "fled")
    assert not any(imp.strife.effects for imp in imps)


@pytest.mark.parametrize(("second", "speaks"), [("jester puppet", True), ("dead crow", False)])
def test_a_sprite_gives_riddles_when_twice_prototyped_and_able_to_speak(table, second, speaks):
    alice = table.add("alice", sprite=Sprite(prototypes=["old cat"]))
    assert "consult" not in table.offers(alice)
    table.do(alice, "prototype", **{"with": second})
    assert "prototype" not in table.offers(alice)
    assert ("consult" in table.offers(alice)) == speaks


def test_a_sprite_helps_once_a_fight_for_nothing(table):
    alice, imp = duel(table, sprite=Sprite(prototypes=["old cat"]))
    table.do(alice, "use-pounce", [2, 3])
    assert (imp.vitality, alice.mangrit, table.fight.actions_left) == (35, 8, 1)
    assert "use-pounce" not in table.offers(alice)


def test_powers_spend_mangrit(table):
    alice, imp = duel(table, level=2, **KNIGHT)
    table.do(alice, "use-hold-the-line")
    assert (alice.mangrit, table.fight.actions_left) == (6, 1)
    table.do(alice, "use-signature-move", [5, 7, 1, 1])
    assert (alice.mangrit, imp.vitality, table.fight.actions_left) == (3, 30, 0)
    table.do(imp, "aggress", [13, 1, 3, 3])
    assert alice.vitality == 50 - 8
    assert "use-second-wind" not in table.offers(alice)


def test_every_talent_can_be_used_and_does_something(table):
    house = table.game.house
    for title, aspect in zip(house.titles, house.aspects, strict=True):
        for name in [*house.titles[title].talents, *house.aspects[aspect].talents]:
            table.characters, table.fight = {}, None
            alice = table.add("alice", vim=30, imagination=9, vitality=5, level=10, title=title, aspect=aspect)
            imp = table.add("imp", "foes")
            if house.all_powers[name].effect != "focus":
                table.strife()
            [action] = [action for action in table.offers(alice).values() if action.label.startswith(name)]
            play = table.play()
            play.stream = Stream(name)
            table.game.perform(play, alice, Move(action.id, {param.name: param.default for param in action.params}))
            assert alice.mangrit == 13 - house.all_powers[name].cost
            assert alice.focus or alice.vitality > 5 or imp.vitality < 40 or alice.strife.effects + imp.strife.effects
