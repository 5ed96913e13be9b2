import pytest

from oracle.engine.registry import system_ids
from oracle.errors import Illegal
from oracle.solo.suggestions import suggest
from oracle.solo.world import Item


def as_told(table, text):
    """By the end, the villain goes by their first name."""
    name = table.game.characters[table.world.adventure.villain].name
    return text.replace(name, name.split()[0])


def test_the_truths_are_fixed_at_the_start_and_kept_back(table):
    plot = table.world.plot
    truths = [truth.text for truth in plot.truths]
    assert sorted(truth.edge for truth in plot.truths) == ["force", "talk", "wit"]
    told = " ".join([*table.opening.facts, *(record.text for record in table.records.values())])
    secrets = [person.secret for person in table.world.people.values()]
    assert not [hidden for hidden in truths + secrets if hidden in told]
    table.reach_finale()
    assert [record.text for record in table.records.values() if record and record.name == "A truth"] == truths


def test_a_premise_opens_the_story_and_is_pinned(new_table):
    table = new_table(premise="Someone is stealing the town's shadows")
    assert table.opening.facts[0].startswith(f"You are {table.game.hero.name}, ")
    assert table.opening.facts[1] == "Someone is stealing the town's shadows."
    assert table.records["premise"].pinned


def test_a_won_scene_gives_a_clue_and_a_lost_one_gives_the_villain_time(table):
    table.clear()
    assert (table.world.plot.truths[0].found, table.clock) == (1, 0)
    table.world.tension = 1
    table.follow_lead()
    obstacle, before = table.world.here.obstacle, table.clock
    table.world.scene.threat, obstacle.failures = None, obstacle.limit - 1
    assert "this lead is lost" in table.now.propose(table.attempt()).lose
    table.check("failure")
    assert (table.world.plot.truths[0].found, table.world.here.obstacle) == (1, None)
    assert table.clock > before
    assert table.world.leads


@pytest.mark.parametrize("game", system_ids())
def test_each_truth_is_a_milestone(new_table, game):
    table = new_table(game)
    table.reach_finale()
    assert table.world.plot.act == 3
    assert table.game.hero.level == 4


@pytest.mark.parametrize(("approach", "words"), [("reason", "a moment too late"), ("presence", "lets it all go")])
def test_the_finale_can_be_won_by_wit_or_talk(table, approach, words):
    table.reach_finale()
    with pytest.raises(Illegal, match="ends here"):
        table.play("travel", thing="home")
    visited = [place.name for place in table.world.places.values() if place.visited]
    table.clear(approach)
    adventure = table.world.adventure
    assert adventure.ending == "won"
    assert words in adventure.epilogue[0]
    assert adventure.epilogue[1] == as_told(table, adventure.saved)
    assert any(name in " ".join(adventure.epilogue) for name in visited)


def test_the_finale_can_be_fought(table):
    table.reach_finale()
    table.type("I attack")
    while table.game.fight:
        table.run(suggest(table.now)[0].command)
    adventure = table.world.adventure
    assert ("is beaten" in adventure.epilogue[0]) == (adventure.ending == "won")
    assert adventure.ending


def test_rest_gives_the_villain_time_until_the_finale_is_forced(table):
    for _ in range(3):
        table.play("rest")
    assert table.clock == 1
    for _ in range(table.world.clocks["plan"].segments - 1):
        assert not table.world.in_finale
        table.play("rest", long=True)
    assert table.world.in_finale
    while table.world.plot:
        table.check("failure", "presence")
    adventure = table.world.adventure
    assert (adventure.ending, adventure.epilogue[1]) == ("lost", as_told(table, adventure.doom))


def test_a_sequel_keeps_the_hero_the_cast_and_the_loose_ends(table):
    with pytest.raises(Illegal, match="not over"):
        table.play("sequel")
    table.reach_finale()
    table.clear()
    hero, cast, threads, first = (
        table.game.hero,
        set(table.world.people),
        dict(table.world.threads),
        table.world.adventure,
    )
    table.play("sequel")
    assert table.game.hero is hero
    assert threads and threads.items() <= table.world.threads.items()
    assert cast <= set(table.world.people)
    assert table.world.plot.villain != first.villain
    assert table.clock == 0


def test_open_play_has_no_clock_and_always_a_lead(new_table):
    table = new_table(plot=False)
    for _ in range(5):
        table.clear()
        table.follow_lead()
    assert (table.world.adventure, table.world.clocks, table.game.hero.level) == (None, {}, 2)


def test_tension_decides_how_scenes_open(new_table):
    def openings(tension):
        for seed in range(30):
            table = new_table(seed=seed, plot=False)
            table.clear()
            table.world.tension = tension
            table.follow_lead()
            yield table.world.scene.opening

    calm, tense = list(openings(1)), list(openings(9))
    assert calm.count("expected") > 20 > 10 > tense.count("expected")
    assert {"altered", "interrupted"} <= set(tense)


def test_being_knocked_out_leads_to_capture_robbery_or_rescue(new_table):
    fates = set()
    for seed in range(14):
        table = new_table(seed=seed)
        hero, start, known = table.game.hero, table.world.scene.place, len(table.world.scene.people)
        table.world.items["item-99"] = Item(name="a rope")
        hero.state, hero.resilience = "down", 0
        table.play("story")
        assert (hero.state, table.clock) == ("up", 2)
        captured = table.world.scene.place != start
        rescued = not captured and len(table.world.scene.people) > known
        assert captured + rescued + (not table.world.items) == 1
        fates.add((captured, rescued))
    assert len(fates) == 3


def test_the_blow_that_loses_the_finale_opens_no_further_scene(new_table):
    for seed in range(4):
        table = new_table(seed=seed)
        table.world.clocks["plan"].filled = table.world.clocks["plan"].segments
        table.play("story")
        table.world.here.obstacle.limit, table.game.hero.resilience = 1, 0
        report = table.check("disaster", "agility")
        assert report.facts[-1] == table.world.adventure.epilogue[-1]
        assert suggest(table.now)[0].command.do == "sequel"


def test_death_loses_the_adventure_and_offers_a_successor(table):
    fallen = table.game.hero
    fallen.state = "dead"
    table.play("note")
    assert table.world.adventure.ending == "lost"
    with pytest.raises(Illegal, match="is dead"):
        table.play("rest")
    [offer] = suggest(table.now)
    table.run(offer.command)
    assert table.game.hero.name != fallen.name
    assert "died" in table.records[fallen.id].text
    assert table.world.plot


def test_lasting_harm_opens_a_thread_that_cures_it(table):
    hero, system = table.game.hero, table.now.system
    while not system.ailments(hero):
        table.check("disaster", "endurance", "nothing")
        table.world.clocks["plan"].filled = 0
    [key] = [key for key, thread in table.world.threads.items() if thread.kind == "cure"]
    ailment = table.world.threads[key].ailment
    table.clear()
    table.play("travel", target=next(at for at, place in table.world.leads.items() if place.thread == key))
    table.clear()
    assert ailment not in system.ailments(hero)
    assert key not in table.world.threads
