import pytest

from oracle.dice import Stream
from oracle.errors import Invalid
from oracle.tables import folders, load_setting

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
    (folder / "setting.toml").write_text('abilities = ["Brawn", "Diving", "Lore", "Charm"]', encoding="utf-8")
    (folder / "loot.md").write_text("- {2d1} of {@gems}", encoding="utf-8")
    with pytest.raises(Invalid, match="line 1: unknown reference"):
        load_setting("Sunken")
    (folder / "gems.md").write_text("- pearls", encoding="utf-8")
    assert load_setting("Sunken").roll("loot", Stream(1)).text == "2 of pearls"
