from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from oracle.dice import Stream
from oracle.engine import APPROACHES, Concept, Move, Play
from oracle.engine.fights import end_fight, run_fight, start_fight, take_action, whose_turn
from oracle.engine.registry import load_system
from oracle.errors import Illegal
from oracle.systems.spindle.sheet import SEVERITIES, Character, Consequence
from tests.systems.spindle.table import Table, duel, foe, hero, petrichor


def injured(make, severities, **fields):
    return make(consequences=[Consequence(severity=s, name=f"a {s} wound") for s in severities], **fields)


def dice(roll):
    return len(roll.throw.dice), len(roll.against.dice)


def test_every_outcome_of_an_even_attack():
    game, counts = load_system("spindle"), Counter()
    for faces in product(range(1, 21), repeat=2):
        play, ada, brute = duel(*faces, game=game)
        counts[4 - brute.resilience, brute.off_balance, 4 - ada.resilience] += 1
    assert counts == {(2, False, 0): 37, (1, False, 0): 153, (0, True, 0): 20, (0, False, 0): 153, (0, False, 1): 37}
    play = Table(ada := hero(), foe(), zones=(0, 0))
    odds = game.action_odds(play, ada, Move("attack", {"target": "brute", "using": "Strength"}))
    assert [odds[grade] for grade in ("triumph", "success", "tie", "failure", "disaster")] == [
        Fraction(n, 400) for n in (37, 153, 20, 153, 37)
    ]


def test_a_tie_costs_the_responder_one_action_and_no_defence():
    play = Table(ada := hero(off_balance=True, level=2), foe(), faces=[9, 8, 15, 9, 15], zones=(0, 0))
    assert dice(play.do("attack")) == (2, 1)
    ada.attacked = False
    assert dice(play.do("attack")) == (1, 1)
    play, _, brute = duel(5, 9, defender=foe(off_balance=True))
    assert (dice(play.rolls[0]), brute.off_balance) == ((1, 1), True)


def test_petrichor_evades_with_acrobatics():
    play = Table(acrobat := petrichor())
    play.do("defend-with", specialization="Acrobatics")
    assert duel(12, 10, attacker=foe(), defender=acrobat)[0].rolls[0].against.total == 16


def test_further_attacks_cost_energy_and_share_the_second_action():
    assert not {"attack", "extra-attacks"} & set(duel(5, 9)[0].offered())
    play, ada, brute = duel(*[15, 5] * 3, attacker=hero(level=3, energy=3))
    play.do("extra-attacks", attacks=2)
    assert (ada.energy, brute.resilience, play.fight.actions_left) == (1, 1, 0)


def test_extra_attacks_pass_on_to_the_next_foe_and_stop_with_the_last():
    minions = [foe(id=name, rank="minion", resilience=0) for name in ("imp", "rat")]
    play = Table(ada := hero(level=3, energy=3, attacked=True), *minions, faces=[15, 5] * 2, zones=(0, 0, 0))
    play.do("extra-attacks", attacks=3)
    assert ([minion.state for minion in minions], ada.energy) == (["down", "down"], 1)


@pytest.mark.parametrize(
    ("ranged", "zone", "thrown"), [(False, 0, 1), (False, 1, None), (True, 0, 2), (True, 1, 1), (True, 2, None)]
)
def test_reach(ranged, zone, thrown):
    play = Table(hero(ranged=ranged), foe(), zones=(0, zone))
    assert (dice(play.do("attack"))[0] if "attack" in play.offered() else None) == thrown


def test_moving_is_to_an_adjoining_zone_and_a_foe_can_prevent_it():
    play = Table(hero(), foe(), faces=[5, 15, 15, 5], zones=(0, 1))
    with pytest.raises(Illegal):
        play.do("move", zone="roof")
    assert play.do("move", zone="yard") is None
    play.do("move", zone="roof")
    assert play.fight.positions["ada"] == 1
    play.do("flee")
    assert play.fight.left == {"ada": "fled"}


def test_preparation_can_be_held_is_used_once_and_ends_with_the_fight():
    play = Table(ada := hero(level=5), foe(level=5), faces=[9, 5] * 4, zones=(0, 0))
    play.do("prepare")
    assert dice(play.do("interact", prepared=0))[0] == 1
    assert (dice(play.do("attack"))[0], ada.prepared) == (2, 0)
    play.do("prepare")
    end_fight(play, "won")
    assert ada.prepared == 0


def test_preparing_an_allys_defence():
    play = Table(hero(), bo := hero(id="bo"), foe(), zones=(0, 0, 0))
    play.do("prepare", **{"for": "defence", "target": "bo"})
    roll = duel(10, 3, 15, attacker=foe(), defender=bo)[0].rolls[0]
    assert (roll.against.total, bo.guarded) == (15, 0)


def test_interacting_hinders_a_foe_who_fails_to_evade():
    play = Table(hero(), brute := foe(), faces=[15, 5, 10, 18, 3], zones=(0, 0))
    play.do("interact")
    assert (play.do("attack", using="Strength").against.total, brute.off_balance) == (3, True)


def test_damage_stops_at_zero_and_the_next_hit_fells_a_regular():
    _, _, brute = duel(20, 5, defender=foe(resilience=1))
    assert (brute.resilience, brute.state) == (0, "up")
    assert duel(9, 5, defender=brute)[2].state == "down"


def test_three_consequences_mildest_first_and_then_unconsciousness():
    ada = hero(resilience=0)
    for taken in (1, 2, 3):
        duel(20, 5, 5, 5, attacker=foe(), defender=ada)
        assert ([c.severity for c in ada.consequences], ada.state) == (list(SEVERITIES[:taken]), "up")
    play, _, _ = duel(20, 5, 5, 5, attacker=foe(), defender=ada)
    assert (ada.state, ada.death_saves, play.asked) == ("down", None, [])


def test_a_player_may_fall_instead():
    ada = duel(9, 5, attacker=foe(), defender=hero(resilience=0), answers=["fall"])[2]
    assert (ada.state, ada.consequences) == ("down", [])


@pytest.mark.parametrize(
    ("severities", "attack", "defence", "check"),
    [(["mild"], 2, 1, 1), (["moderate"], 2, 2, 1), (["severe"], 2, 2, 2), (SEVERITIES, 4, 3, 2)],
)
def test_consequences_stack_their_disadvantage(severities, attack, defence, check):
    roll = duel(attacker=injured(hero, severities), defender=injured(foe, severities))[0].rolls[0]
    assert dice(roll) == (attack, defence)
    assert len(Table(injured(hero, severities)).check().throw.dice) == check


def test_how_each_consequence_ends():
    play = Table(ada := injured(hero, SEVERITIES), foe(), zones=(0, 0))
    end_fight(play, "won")
    play.system.rest(play, ada, long=True)
    assert [c.severity for c in ada.consequences] == ["moderate", "severe"]
    play.system.milestone(play, ada)
    assert play.system.ailments(ada) == ["a severe wound"]
    play.system.cure(play, ada, "a severe wound")
    assert (len(play.check().throw.dice), ada.open_severities) == (1, ["mild", "moderate"])


@pytest.mark.parametrize(("face", "regained"), [(10, 0), (11, 1), (20, 2)])
def test_healing_needs_more_than_ten(face, regained):
    Table(ada := hero(resilience=0), faces=[face]).do("heal")
    assert ada.resilience == regained


@pytest.mark.parametrize(("wisdom", "patients"), [(-1, []), (0, ["ada"]), (1, ["ada", "bo"])])
def test_who_can_heal_whom(wisdom, patients):
    play = Table(ada := hero((0, 0, 0, 0, wisdom, 4 - wisdom), resilience=1), hero(id="bo", resilience=1))
    assert [key for a in play.system.actions(play, ada) if a.id == "heal" for key in a.params[0].options] == patients


@pytest.mark.parametrize(("faces", "after"), [((8, 9), ("down", 0)), ((9, 9), ("up", 1)), ((20, 9), ("up", 2))])
def test_revival_wins_ties(faces, after):
    Table(hero(), bo := hero(id="bo", resilience=0, state="down"), faces=faces).do("revive")
    assert (bo.state, bo.resilience) == after


def test_both_styles_of_rest():
    play = Table(ada := hero(level=3, resilience=1))
    play.system.new_session(play, ada)
    play.system.rest(play, ada, long=False)
    assert (ada.energy, ada.resilience) == (1, 3)
    play = Table(ada, rest="fate")
    play.system.rest(play, ada, long=True)
    assert (ada.energy, ada.resilience) == (1, 3)
    play.system.new_session(play, ada)
    assert (ada.energy, ada.resilience) == (3, 6)


@pytest.mark.parametrize(("faces", "state"), [((9, 10, 1), "dead"), ((10, 9, 10, 9, 10), "down"), ((9, 20), "up")])
def test_death_saves(faces, state):
    play, _, ada = duel(9, 5, *faces, attacker=foe(), defender=hero(resilience=0), answers=["fall"], death_saves="yes")
    for _ in faces:
        play.system.begin_turn(play, ada)
    assert (ada.state, ada.death_saves, play.faces) == (state, None, [])


def mage(**fields):
    return hero((0, 0, 0, 2, 1, 1), **{"level": 3, "energy": 3} | fields)


def test_magic_needs_a_positive_ability_and_a_setting_that_has_it():
    def spells(who, setting="fantasy"):
        game = load_system("spindle", setting, {"abilities": "standard"})
        return [a.removesuffix("-spell") for a in Table(who, foe(), zones=(0, 0), game=game).offered() if "spell" in a]

    assert spells(mage()) == ["offensive", "defensive", "interpersonal", "environmental"]
    assert spells(hero()) == ["interpersonal"]
    assert spells(mage(), "cyberpunk") == []


def test_a_fireball_costs_three_energy_and_adds_nothing_to_the_roll():
    foes = foe(level=3), foe(level=3, id="thug")
    play = Table(ada := mage(), *foes, faces=[10, 5, 10, 5], zones=(0, 1, 1))
    assert play.do("offensive-spell", level=3).throw.total == 12
    assert (ada.energy, [each.resilience for each in foes]) == (0, [3, 3])
    assert "offensive-spell" not in play.offered()


def test_the_other_three_categories():
    imp = foe(id="imp", rank="minion", resilience=0)
    play = Table(ada := mage(), imp, brute := foe(), faces=[15, 15, 5, 15, 5, 15], zones=(0, 0, 0))
    play.do("defensive-spell", level=1)
    play.do("interpersonal-spell", level=1, target="imp")
    play.do("environmental-spell")
    assert (ada.guarded, play.fight.left, brute.exposed, ada.energy) == (3, {"imp": "yielded"}, 1, 1)
    end_fight(play, "won")
    play.do("environmental-spell", effect="light the lamp")
    assert play.events[-1].text == "Ada's spell works, as big as a handful: light the lamp."


def fighters(game, stream, level, ranks):
    for number, rank in enumerate(ranks):
        concept = Concept(name=f"n{number}", approach=stream.pick(APPROACHES), ranged=stream.percent(30))
        who = game.generate(concept, level, rank, stream)
        who.id, who.side = concept.name, "party" if rank == "hero" else "foes"
        yield who


def test_a_lone_first_level_hero_beats_a_minion():
    game, wins = load_system("spindle"), 0
    for seed in range(200):
        cast = list(fighters(game, stream := Stream(seed), 1, ["hero", "minion"]))
        start_fight(play := Play(game, {c.id: c for c in cast}, stream, telling=False), cast, [])
        wins += run_fight(play) == "won"
    assert wins >= 190


@pytest.mark.parametrize("seed", range(24))
def test_random_play_keeps_sheets_legal_and_every_default_is_accepted(seed):
    stream = Stream(seed)
    options = {p.name: stream.pick(list(p.options)) for p in load_system("spindle").options() if p.kind == "one"}
    game = load_system("spindle", options=options)
    cast = list(fighters(game, stream, 1 + seed % 9, ["hero", "hero", "major", "regular", "minion"]))
    cast[0].player = True

    class Whimsical(Table):
        def ask(self, who, question, showing=None):
            question.accept(question.default)
            return stream.pick(list(question.options)) if question.kind == "one" else question.default

    play, ada = Whimsical(*cast, game=game), cast[0]
    play.stream = stream
    start_fight(play, cast, ["gate", "yard"][: seed % 3])
    while run_fight(play) is None:
        chosen = stream.pick([action for action in game.actions(play, whose_turn(play)) if action.id != "flee"])
        take_action(play, ada, game.suggest(play, ada) if stream.percent(40) else Move(chosen.id))
        assert [game.faults(who) for who in cast] == [[]] * 5
    game.rest(play, ada, long=True)
    game.milestone(play, ada)
    for _ in range(8 if ada.state == "up" else 0):
        if offered := play.offered():
            play.do(stream.pick(offered))
        assert game.faults(ada) == []
        assert game.view(ada).stats
    assert Character.model_validate_json(ada.model_dump_json()) == ada


def test_a_critical_from_the_defenders_die_says_so():
    assert duel(7, 1)[0].rolls[0].verdict == "Critical hit, against a natural 1"
