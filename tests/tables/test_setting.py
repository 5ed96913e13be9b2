import shutil

import pytest

from oracle.campaign import Campaign
from oracle.campaign.autoplay import autoplay
from oracle.dice import Stream
from oracle.engine.registry import system_ids
from oracle.errors import Invalid
from oracle.tables import folders, load_setting

ABILITIES = 'abilities = ["Brawn", "Diving", "Lore", "Charm"]'
COUNTS = {"motivations": 150, "flaws": 150, "characteristics": 150, "roles": 80, "opponents": 60, "places": 80}


@pytest.mark.parametrize("key", folders.our_folders())
def test_a_built_in_setting_is_valid_and_deep(key):
    setting = load_setting(key)
    own = folders.read_folder(folders.our_folders()[key], setting.tables.get)
    for name, least in (COUNTS | {"complications": 60}).items():
        texts = [row.text.lower() for row in setting.table(name).rows]
        assert least <= len(set(texts)) == len(texts) <= 2 * len(own[name].rows), name


def test_a_players_setting_is_checked_again_when_it_changes(home):
    folder = home / "settings" / "sunken"
    folder.mkdir(parents=True)
    (folder / "setting.toml").write_text(ABILITIES, encoding="utf-8")
    (folder / "loot.md").write_text("- {2d1} of {@gems}", encoding="utf-8")
    with pytest.raises(Invalid, match="line 1: unknown reference"):
        load_setting("Sunken")
    (folder / "gems.md").write_text("- pearls", encoding="utf-8")
    assert load_setting("Sunken").roll("loot", Stream(1)).text == "2 of pearls"


@pytest.fixture
def sunken(home):
    def write(**files):
        folder = home / "settings" / "Sunken Cities"
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in ({"setting": ABILITIES} | files).items():
            (folder / f"{name}.{'toml' if name == 'setting' else 'md'}").write_bytes(text.encode("utf-8-sig"))
        return folder

    return write


@pytest.mark.parametrize("system", system_ids())
def test_a_folder_is_a_setting_that_every_game_can_play(sunken, system):
    roles = "| Text | Hero |\r\n|-|-|\r\n| pearl\xa0diver | Yes |\r\n| clerk | no |"
    folder = sunken(roles=roles, places="- the Drowned Nave\n- the Kelp Stair", opponents="- moray\n- drowned man")
    campaign = Campaign.create("Saga", system=system, setting="sunken-cities", seed=1)
    now = campaign.view().now
    assert now.game.hero.concept.role == "pearl diver"
    assert now.world.here.name in ("the Drowned Nave", "the Kelp Stair")
    if system == "spindle":
        assert list(now.system.view(now.game.hero).stats)[:4] == ["Brawn", "Diving", "Lore", "Charm"]
    assert len(list(autoplay(campaign, 15))) == 15
    shutil.rmtree(folder)
    assert not Campaign.open("Saga").verify()


def test_abilities_are_matched_to_approaches_by_name(sunken):
    sunken(setting=f'name = ""\n{ABILITIES}\n[approaches]\nAgility = "diving"')
    setting = load_setting("sunken cities")
    assert setting.name == "Sunken Cities"
    assert [setting.approaches[key] for key in ("force", "agility", "reason", "presence")] == list(setting.abilities)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("setting", 'name = "A"', "toml, line 1: abilities is missing"),
        ("setting", 'name = "A"\nabilities = ["A", "B"]', "toml, line 2: .*4 to 8"),
        ("setting", 'abilities = ["A", "a", "B", "C"]', "toml, line 1: .*name of its own"),
        ("setting", f"{ABILITIES}\nname = Sunken", "toml, line 2: not valid TOML"),
        ("setting", f"{ABILITIES}\nmagik = true", "toml, line 2: 'magik' is not a key"),
        ("setting", f'{ABILITIES}\nmagic = "yes"', "toml, line 2: magic must be true or false"),
        ("setting", f'{ABILITIES}\nlike = "mars"', "toml, line 2: .*'mars'"),
        ("setting", f'{ABILITIES}\nlike = "sunken-cities"', "toml, line 2: .*cycle"),
        ("setting", f'{ABILITIES}\nlocales = ["xx_XX"]', "toml, line 2: .*xx_XX"),
        ("setting", f'{ABILITIES}\n[approaches]\nforce = "Luck"', "toml, line 3: 'Luck' is not one of the abilities"),
        ("loot", "d4|text\n-|-\n1|a\n3-4|b", "loot.md, line 4: there is a gap"),
        ("loot", "- a\n- {@loot}", "loot.md, line 2: .*cycle"),
        ("loot", "- a {villain}", "loot.md, line 1: .*no meaning"),
        ("flaws", "text|approach\n-|-\nlies|luck", "flaws.md, line 3: approach cannot be 'luck'"),
        ("flaws", "text|aproach\n-|-\nlies|force", "flaws.md, line 3: .*Did you mean 'approach'"),
        ("motivation", "- a", "motivation.md would never be rolled. Name it motivations.md"),
    ],
)
def test_a_faulty_setting_names_its_file_and_line_and_hides_no_other(sunken, name, text, cause):
    sunken(**{name: text})
    with pytest.raises(Invalid, match=f"Sunken Cities/.*{cause}"):
        load_setting("sunken-cities")
    assert load_setting("fantasy").name == "Fantasy"
