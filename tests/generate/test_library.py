import sqlite3
from contextlib import closing

import pytest

from oracle.errors import Invalid, StorageError
from oracle.generate import library
from oracle.generate.workshop import make_encounter, make_npcs


def test_things_are_kept_once_found_by_their_words_and_removed():
    zoe = make_npcs("a harbourmaster called Zoë O'Neil", seed=1)[0]
    fight = make_encounter("zorblaxes", system="indivisible", party=1, seed=1)
    first, second = library.save(zoe), library.save(fight)
    assert library.save(zoe) == first
    assert [saved.item for saved in library.search()] == [fight, zoe]
    assert [saved.id for saved in library.search("HARBOUR zoe o’neil")] == [first]
    assert [saved.id for saved in library.search("zorblax", "encounter")] == [second]
    assert library.search("zorblax", "npc") == library.search("zo_ %") == []
    library.remove(second)
    assert library.load(first) == zoe
    with pytest.raises(Invalid, match=f"numbered {second}"):
        library.load(second)
    assert library.save(fight) > second


def test_a_damaged_file_is_reported_and_left_alone(home):
    home.mkdir(exist_ok=True)
    (home / "library.db").write_bytes(b"not a database" * 20)
    with pytest.raises(StorageError, match=r"library\.db"):
        library.save(make_npcs(seed=1)[0])
    assert (home / "library.db").read_bytes() == b"not a database" * 20


def test_a_newer_file_is_refused(home):
    library.search()
    with closing(sqlite3.connect(home / "library.db")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(StorageError, match="newer"):
        library.search()
