"""The folder of campaigns: safe file names, and what is in it."""

import os
import re
import tempfile
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path

from oracle.campaign.store import opened, reading
from oracle.errors import Illegal, Invalid, StorageError
from oracle.paths import home

SUFFIX = ".sqlite"
MAX_NAME = 80


@dataclass(frozen=True)
class Listing:
    """A campaign file. One that cannot be opened has its file name for a name, and `trouble` says why."""

    name: str
    path: Path
    modified: float
    system: str = ""
    setting: str = ""
    hero: str = ""
    turn: int = 0
    trouble: str = ""


def clean_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not 0 < len(name) <= MAX_NAME or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Invalid(f"A campaign's name needs 1 to {MAX_NAME} printable characters.")
    return name


def path_for(name: str) -> Path:
    """Plain letters for people, and a hash so that no name is reserved or collides. Letter case does not matter."""
    key = clean_name(name).casefold()
    plain = re.sub(r"[^a-z0-9]+", "-", unicodedata.normalize("NFKD", key).encode("ascii", "ignore").decode()).strip("-")
    return home("campaigns", f"{plain[:40] or 'campaign'}-{blake2b(key.encode(), digest_size=4).hexdigest()}{SUFFIX}")


def find(name: str) -> Path:
    """A file that was renamed or copied in by hand is found by the name inside it."""
    if (path := path_for(name)).exists():
        return path
    listings = list_campaigns()
    for listing in listings:
        if listing.name.casefold() == clean_name(name).casefold():
            return listing.path
    known = ", ".join(listing.name for listing in listings[:10])
    raise Invalid(f"There is no campaign called {name!r}." + (f" You have: {known}." if known else ""))


def describe(path: Path) -> Listing:
    modified = path.stat().st_mtime
    try:
        with opened(path) as store, reading("the state of the game"):
            state = store.state()
            hero = state["characters"][state["world"]["hero"]]["concept"]["name"]
            setup = state["setup"]
            return Listing(store.get("name"), path, modified, setup["system"], setup["setting"], hero, store.head()[1])
    except StorageError as error:
        return Listing(path.name, path, modified, trouble=str(error))


def list_campaigns() -> list[Listing]:
    """The most recently played first."""
    return sorted(map(describe, home("campaigns").glob(f"*{SUFFIX}")), key=lambda listing: -listing.modified)


def unused_name(wanted: str) -> str:
    names = (wanted[:MAX_NAME] if n == 1 else f"{wanted[: MAX_NAME - 8]} {n}" for n in range(1, 1_000_000))
    return next(name for name in names if not path_for(name).exists())


@contextmanager
def new_file(path: Path, name: str) -> Iterator[Path]:
    """A scratch file that takes its place only when whole, so that a crash leaves no half-made campaign."""
    taken = Illegal(f"There is already a campaign called {name!r}. Choose another name.")
    if path.exists():
        raise taken
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            draft = Path(scratch, "draft")
            yield draft
            if path.exists():
                raise taken
            os.rename(draft, path)  # noqa: PTH104
    except OSError as error:
        raise StorageError(f"{name!r} cannot be saved in {path.parent}: {error.strerror}.") from error
