import pytest

from oracle.errors import Illegal
from oracle.solo.suggestions import suggest
from tests.solo.conftest import Table


def someone(table):
    key = table.world.scene.people[0]
    return key, table.world.people[key]


def test_a_secret_is_told_only_by_the_devoted(table):
    key, person = someone(table)
    table.check("success", "presence", "person", target=key)
    assert (person.feeling, person.secret in table.records[key].text) == ("friendly", False)
    table.check("success", "presence", "person", target=key)
    assert (person.feeling, person.secret in table.records[key].text) == ("devoted", True)


def test_talking_opens_one_favour(table):
    key, person = someone(table)
    for _ in range(2):
        assert table.play("talk", target=key).speaker.name == table.game.characters[key].name
    [favour] = [thread for thread in table.world.threads.values() if thread.kind == "favour"]
    assert person.want in favour.name


def test_a_companion_fights_unasked_and_a_second_hero_waits_to_be_told(table):
    key, _ = someone(table)
    table.check("success", "presence", "recruit", target=key)
    table.play("meet", data={"role": "hero"})
    table.play("encounter", data={"band": "hard"})
    table.play("attack")
    asked, struck = set(), set()
    while table.game.fight:
        asked.add(table.now.actor().id)
        struck |= {beat.who for beat in table.run(suggest(table.now)[0].command).beats if beat.kind in ("hit", "miss")}
    assert len(asked) == 2
    assert key not in asked
    assert table.game.characters[key].name in struck


def test_a_party_has_at_most_five(table):
    for _ in range(4):
        table.play("meet", data={"role": "companion"})
    with pytest.raises(Illegal, match="at most 5"):
        table.play("meet", data={"role": "companion"})


def test_a_large_cast_lives_on_as_records_and_no_name_returns(table):
    for number in range(40):
        table.play("travel", thing=f"Inn {number}")
        table.play("meet")
    names = [record.name for record in table.records.values() if record and record.kind == "person"]
    assert len(set(names)) == len(names) == 42  # with the villain and the first scene's person
    assert len(table.world.people) <= 16


def test_a_newcomer_is_named_in_full_once():
    counts = set()
    for table in (Table(seed=seed) for seed in range(4)):
        key, _ = someone(table)
        counts.add(" ".join(table.opening.facts).count(table.game.characters[key].name))
    assert counts == {1}
