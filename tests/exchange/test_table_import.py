import pytest

from oracle.dice import Stream
from oracle.errors import Invalid
from oracle.exchange.tables import Source, edit_table, import_tables, to_foundry, to_markdown
from oracle.tables import load_setting, shelf

PASTE = Source("", "d4 Beasts\n\n1-2 2d6 wolves\n\n3-4 {Sky}\n\nd2 Sky\nRain\nSun")


def test_a_paste_rolls_its_dice_and_references_and_is_added_once():
    import_tables(PASTE)
    assert import_tables(PASTE).status == {"beasts": "unchanged", "sky": "unchanged"}
    rolled = {result.text for result in shelf.roll_times("beasts", Stream(1), 800)}
    assert rolled == {"Rain", "Sun", *(f"{n} wolves" for n in range(2, 13))}


def test_a_bell_stays_a_bell():
    (table,) = import_tables(Source("a.csv", "2d6;Result\r\n2-6;Café\r\n7-12;b\r\n".encode("cp1252"))).tables
    assert [(row["text"], row["chance"]) for row in table.shown()] == [("Café", "5/12"), ("b", "7/12")]


@pytest.mark.parametrize(
    ("text", "message"),
    [("d6|R\n-|-\n1-2|a\n4-6|b", "line 4: there is a gap"), ("# A\n- {B}\n- x\n# B\n- {A}\n- y", "line 5: .*cycle")],
)
def test_a_failed_import_names_the_line_and_adds_nothing(text, message):
    with pytest.raises(Invalid, match=f"t.md, {message}"):
        import_tables(PASTE, Source("t.md", text))
    assert shelf.list_tables() == []


@pytest.mark.parametrize("export", [to_foundry, to_markdown])
def test_an_export_comes_back_equal(export):
    before = [table.grid() for table in import_tables(PASTE).tables]
    text = export("beasts")
    shelf.delete_table("beasts", "sky")
    assert [table.grid() for table in import_tables(Source("", text)).tables] == before


def test_a_generator_follows_edits_to_the_table_that_replaces_its_own():
    import_tables(PASTE)
    shelf.use_table("sky", "themes", "replace")
    assert [row.text for row in load_setting("Space Western").table("themes").rows] == ["Rain", "Sun"]
    edit_table("sky", rows=[{"roll": None, "text": "Hail"}])
    assert load_setting("space-western").roll("themes", Stream(1)).text == "Hail"
