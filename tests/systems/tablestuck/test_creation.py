import pytest

from oracle.dice import Stream
from oracle.engine import APPROACHES, Concept, Knack, Play
from oracle.engine.fights import run_fight, start_fight
from oracle.engine.params import accept_all
from oracle.engine.registry import load_system
from oracle.errors import Illegal, Invalid
from oracle.systems.tablestuck.alchemy import combining_cost
from oracle.systems.tablestuck.sheet import Character, talents

ALICE = Concept(name="Alice", approach="agility", knacks=[Knack(name="Lockpicking", approach="agility")])
AVERAGE = {"vim": 4, "fleetness": 4, "gambit": 4, "imagination": 4}


def create(game, **given):
    return game.create(ALICE, accept_all(game.creation(ALICE, given), AVERAGE | given))


def test_point_buy_with_selling(game):
    hero = create(game, vim=9, gambit=2, imagination=3, vitality=10, armour="Padded coat")
    assert hero.grist == 100 - 5 * 20 + 3 * 15 - 10 * 2 - 15
    assert (hero.vitality, hero.mangrit) == (100, 5)
    assert [card.rank for card in hero.sylladex] == [1, 1, 1, 1]
    assert hero.traits[0] in game.house.titles[hero.title].traits
    assert game.faults(hero) == []


def test_vim_alone_may_pass_a_hundred(game):
    assert create(game, vim=11, gambit=1).vitality == 110


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"vim": 10}, "120"),
        ({"gambit": 0}, "from 1"),
        ({"vim": 9, "gambit": 1, "vitality": 11}, "stops at 100"),
        ({"card_1": "Rope", "card_2": "ROPE"}, "already"),
        ({"card_1": "x" * 41}, "40"),
    ],
)
def test_illegal_heroes(game, given, reason):
    with pytest.raises(Illegal, match=reason):
        create(game, **given)


@pytest.mark.parametrize(
    "draft", [{}, {"title": "Knight"}, {"title": "Nobody", "aspect": ["?"], "prototype": "old cat"}]
)
def test_the_defaults_make_a_hero_from_any_draft(game, draft):
    kept = {key: value for key, value in draft.items() if value in ("Knight", "old cat")}
    hero = game.create(ALICE, accept_all(game.creation(ALICE, draft), kept))
    assert (game.faults(hero), hero.attributes["Fleetness"], hero.sylladex[0].name) == ([], 7, "Lockpicking Kit")


@pytest.mark.parametrize(("ranks", "cost"), [([1] * 7 + [2], 23), ([1, 1], 20), ([1, 1, 2], 27), ([1, 2, 2], 33)])
def test_the_cost_of_combining(ranks, cost):
    assert combining_cost(ranks) == cost


def test_alchemy(table):
    alice = table.add("alice", grist=105, cards=[("Rope", "Vim", 1), ("Diary", "Imagination", 1)])
    table.do(alice, "synthesize", name="Greasy, Bunny", attribute="Gambit", rank=3)
    assert (alice.grist, str(alice.sylladex[-1])) == (45, "Greasy Bunny (Gambit +3)")
    with pytest.raises(Illegal, match="Imagination"):
        table.do(alice, "combine", cards="rope, greasy bunny", attribute="Imagination")
    table.do(alice, "combine", cards="rope, greasy bunny", attribute="Vim", name="Lasso")
    assert (alice.grist, [str(card) for card in alice.sylladex]) == (5, ["Diary (Imagination +1)", "Lasso (Vim +4)"])
    assert not {"synthesize", "combine"} & table.offers(alice).keys()


def test_buying_and_selling_in_play(table):
    hero = table.characters["hero"] = create(table.game)
    table.do(hero, "buy-mangrit", points=2)
    table.do(hero, "buy-vitality", points=5)
    table.do(hero, "improve", attribute="Vim")
    table.do(hero, "sell", attribute="Gambit")
    assert (hero.grist, hero.vitality, hero.mangrit) == (100 - 20 - 10 - 20 + 15, 55, 9)


def test_traits_and_talents_come_at_their_levels(table):
    hero = create(table.game, title="Seer", aspect="Mind")
    hero.player, counts = True, []
    for _ in range(10):
        table.game.milestone(table.taped(["three"]), hero)
        counts.append((hero.level, len(hero.traits), len(talents(table.game.house, hero))))
        assert table.game.faults(hero) == []
    assert counts[:5] == [(2, 2, 1), (3, 2, 1), (4, 3, 2), (5, 3, 2), (6, 3, 3)]
    assert counts[5:] == [(7, 3, 3), (8, 3, 4), (9, 3, 4), (10, 3, 5), (10, 3, 5)]
    assert hero.traits[-1] == "Three Moves Ahead"


@pytest.mark.parametrize("rank", ["minion", "regular", "major", "hero"])
def test_generated_sheets_are_legal_and_survive_saving(game, rank):
    for level in range(1, 11):
        for approach in APPROACHES:
            concept = Concept(name="X", approach=approach, ranged=level % 3 == 0, nature=("person", "beast")[level % 2])
            sheet = game.generate(concept, level, rank, Stream(level, approach))
            assert game.faults(sheet) == []
            assert Character.model_validate_json(sheet.model_dump_json()) == sheet
            assert game.view(sheet).meters[0].now == sheet.vitality


def test_a_new_hero_beats_two_minions(game):
    wins = 0
    for seed in range(100):
        stream, fighters = Stream(seed), {}
        for key, rank, side in [("hero", "hero", "party"), ("a", "minion", "foes"), ("b", "minion", "foes")]:
            who = fighters[key] = game.generate(Concept(name=key, approach=stream.pick(APPROACHES)), 1, rank, stream)
            who.id, who.side = key, side
        play = Play(game, fighters, stream, telling=False)
        start_fight(play, list(fighters.values()), [])
        wins += run_fight(play) == "won"
    assert wins >= 95


def test_a_faulty_house_rule_is_named(home):
    (home / "house").mkdir(parents=True)
    (home / "house" / "tablestuck.toml").write_text('[powers."Second Wind"]\ndice = "lots"', encoding="utf-8")
    with pytest.raises(Invalid, match=r"Second Wind.*2d6"):
        load_system("tablestuck")
