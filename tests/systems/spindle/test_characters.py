import pytest

from oracle.dice import Stream
from oracle.engine import APPROACHES, Attempt, Concept, Knack
from oracle.engine.params import accept_all
from oracle.engine.registry import load_system
from oracle.errors import Illegal, Invalid
from oracle.systems.spindle.sheet import Consequence, Specialization
from tests.systems.spindle.table import STANDARD, Table, hero, petrichor

THIEF = Concept(name="Ada", approach="agility", knacks=[Knack(name="Lockpicking", approach="agility")], hinders="force")


def build(scores, options=None, **choices):
    game = load_system("spindle", options=options)
    draft = {f"{name.lower()}_score": score for name, score in zip(STANDARD, scores, strict=True)} | choices
    return game.create(THIEF, accept_all(game.creation(THIEF, draft), draft))


@pytest.mark.parametrize("scores", [(4, 0, 0, 0, 0, 0), (0, 1, 2, -1, 2, 0), (-3, 3, -1, 1, 1, 3)])
def test_the_three_example_distributions(scores):
    who = build(scores)
    assert (tuple(who.abilities.values()), who.resilience, who.energy) == (scores, 2, 1)


def test_creation_refuses_what_the_rules_forbid():
    with pytest.raises(Illegal, match="add up to 4, not 5"):
        build((4, 1, 0, 0, 0, 0))
    with pytest.raises(Illegal, match="other than 0 in Dexterity"):
        build((4, 0, 0, 0, 0, 0), specialization_1="Lockpicking")
    with pytest.raises(Illegal, match="taken"):
        build((0, 4, 0, 0, 0, 0), specialization_2="lockpicking", specialization_2_ability="Dexterity")


def test_the_budget_is_stated_as_you_go():
    game = load_system("spindle")
    draft = accept_all(game.creation(THIEF, {"stale": 1}), {"specialization_3": ""})
    draft["dexterity_score"] += 1
    assert game.budget(THIEF, draft) == "Ability points: 5 of 4 spent, 1 too many. Specializations: 2 of 3."


def test_a_negative_specialization_earns_a_point_only_as_an_option():
    weakness = {"specialization_3": "Weak Grip", "specialization_3_ability": "Strength"}
    assert sum(build((-1, 4, 0, 0, 0, 2), {"negative_point": "yes"}, **weakness).abilities.values()) == 5
    with pytest.raises(Illegal):
        build((-1, 4, 0, 0, 0, 2), **weakness)


def test_a_suggested_negative_specialization_takes_no_slot():
    play = Table(who := petrichor(), faces=[1])
    assert "weakness" not in play.offered()
    play.check("force")
    play.do("weakness")
    assert (who.skill("Weak Grip").modifier, who.free_slots) == (-6, 2)


@pytest.mark.parametrize(
    ("framework", "abilities"),
    [
        ("standard", " ".join(STANDARD)),
        ("elemental-magic", "Fire Water Earth Air Resilience Harmony"),
        ("space-western", "Combat Focus Subtlety Loyalty Sweet-talking Empathy"),
        ("cyberpunk", "Brawn Stealth Focus Hacking Cybernetics Networking"),
        ("intrigue", "Diplomacy Subterfuge Resources Connections Influence Ruthlessness"),
    ],
)
def test_a_framework_comes_with_its_setting_or_by_choice(framework, abilities):
    native = load_system("spindle", framework.replace("standard", "fantasy")).rules
    chosen = load_system("spindle", "intrigue", {"abilities": framework}).rules
    assert native.abilities == chosen.abilities == abilities.split()
    assert native.ability_for == chosen.ability_for


@pytest.mark.parametrize("typed", ["Charm, Wits, Might, Grace", "charm wits might grace", "Charm; Wits ; Might;Grace;"])
def test_custom_abilities_as_people_type_them(typed):
    rules = load_system("spindle", options={"custom_abilities": typed}).rules
    assert [rules.ability_for[a] for a in APPROACHES] == ["Might", "Grace", "Might", "Wits", "Wits", "Charm"]


def test_a_custom_ability_may_name_its_approach():
    rules = load_system("spindle", options={"custom_abilities": "Sun: presence, Iron, Wind, Old Ink"}).rules
    assert [rules.ability_for[a] for a in APPROACHES] == ["Iron", "Wind", "Iron", "Old Ink", "Old Ink", "Sun"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("a,b,c", "not 3"), ("a,b,c,d,e,f,g,h,i", "not 9"), ("a,b,c,A", "twice"), ("a:luck,b,c,d", "not one of")],
)
def test_faulty_custom_abilities_are_refused(typed, cause):
    with pytest.raises(Invalid, match=cause):
        load_system("spindle", options={"custom_abilities": typed})


@pytest.mark.parametrize("custom", ["", "a,b,c,d", "a,b,c,d,e", "a,b,c,d,e,f,g,h"])
@pytest.mark.parametrize("rank", ["minion", "regular", "major", "hero"])
def test_generated_sheets_are_legal(custom, rank):
    game = load_system("spindle", options={"custom_abilities": custom})
    for level in range(1, 11):
        for approach in APPROACHES:
            who = game.generate(THIEF.model_copy(update={"approach": approach}), level, rank, Stream(level, approach))
            assert game.faults(who) == []
            assert min(who.abilities.values()) >= -3
            assert who.abilities[game.rules.ability_for[approach]] == max(who.abilities.values()) <= 4
            assert (who.resilience, who.energy > 0) == ((0, False) if rank == "minion" else (2 * level, True))


def test_the_ladder_suits_a_new_hero():
    game, chances = load_system("spindle"), []
    for seed in range(20):
        play = Table(who := game.generate(THIEF, 1, "hero", Stream(seed)), game=game)
        odds = [game.odds(play, who, a, play.proposal(a)) for a in (Attempt(approach=a) for a in APPROACHES)]
        chances.append(sorted(float(each["success"] + each["triumph"]) for each in odds))
    assert all(0.3 <= row[0] <= 0.45 and 0.5 <= sum(row) / 6 <= 0.55 and 0.65 <= row[-1] <= 0.8 for row in chances)


def test_a_level_adds_to_the_pools_and_lets_points_move():
    play = Table(who := petrichor(energy=1))
    play.system.milestone(play, who)
    assert (who.level, who.energy, who.resilience, who.free_slots) == (2, 2, 4, 3)
    with pytest.raises(Illegal):
        play.do("move-points", **{"from": "Dexterity", "to": "Wisdom", "points": 3})
    play.do("move-points", **{"from": "Dexterity", "to": "Wisdom", "points": 2})
    assert (who.abilities["Dexterity"], who.abilities["Wisdom"]) == (1, 3)
    assert "move-points" not in play.offered()


def test_a_specialization_lies_dormant_at_zero():
    play = Table(who := hero(specializations=[Specialization(name="Rowing", ability="Strength")]))
    assert (play.system.knacks(who), play.system.faults(who)) == ([], [])
    assert play.system.view(who).tags["Specializations"] == ["Rowing: Strength is 0, so dormant"]


def test_boosts_cost_two_then_three_then_four_slots():
    play, left = Table(who := petrichor(level=9, transformational_bonuses=["energy"])), []
    while "boost" in play.offered():
        play.do("boost")
        left.append((who.skill("Acrobatics").multiplier, who.free_slots))
    assert left == [(4, 8), (6, 5), (8, 1)]
    play.do("subspecialize", name="Tightropes")
    assert (who.skill("Tightropes").multiplier, who.free_slots) == (10, 0)


@pytest.mark.parametrize(
    ("bonus", "expected"),
    [("resilience", (12, 5, 4, 7)), ("energy", (10, 7, 4, 7)), ("abilities", (10, 5, 6, 7)),
     ("specializations", (10, 5, 4, 9))],
)  # fmt: skip
def test_a_transformational_level(bonus, expected):
    who = hero(level=4, energy=4, consequences=[Consequence(severity="severe", name="a ruined knee")])
    play = Table(who, answers=["flaw", "", bonus])
    play.system.milestone(play, who)
    assert (who.resilience, who.energy, sum(who.abilities.values()), who.free_slots) == expected
    assert (who.concept.flaw, who.consequences) == ("takes risks and is held back by a ruined knee", [])
    assert play.system.faults(who) == []


def test_suggested_advancement_stays_legal_to_the_top_level():
    game = load_system("spindle")
    play = Table(who := game.generate(THIEF, 1, "hero", Stream(3)), game=game)
    for _ in range(11):
        game.milestone(play, who)
        while move := game.suggest(play, who):
            play.do(move.action, **move.args)
        assert game.faults(who) == []
    assert (who.level, who.free_slots, who.skill("Lockpicking").multiplier) == (10, 0, 6)
