"""Players' files as text, and names as ids."""

import re
import unicodedata
from pathlib import Path

from oracle.errors import Invalid, StorageError

MAX_BYTES = 30_000_000
# A short table gives too little to tell one old code page from another, so only the commonest is offered.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_FENCED = re.compile(r"(\s*)```\w*[ \t]*(\n(?:(?!```).)*+)```\s*", re.S)
_UNSEEN = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\ufeff\ud800-\udfff]")


def fault(file: str, line: int, cause: str) -> Invalid:
    return Invalid(f"{file}, line {line}: {cause}" if line else f"{file}: {cause}")


def read_file(path: Path) -> bytes:
    """No more than it takes to see that a file is past the limit."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise StorageError(f"{path} cannot be read: {error.strerror}.") from error


def check_size(data: bytes | str, file: str) -> None:
    if len(data) > MAX_BYTES:
        raise Invalid(f"{file} is too large. The limit is {MAX_BYTES // 1_000_000} MB.")


def to_text(data: bytes | str, file: str) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows' Western encoding, with every line ending as a line feed."""
    check_size(data, file)
    if isinstance(data, bytes):
        from charset_normalizer import from_bytes

        readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False)
        # Not `best`, to which UTF-8 that is full of symbols can look better as cp1252.
        found = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
        if found is None or "\0" in str(found):
            raise Invalid(f"{file} is not text that can be read. Save it as UTF-8 text, CSV, Markdown or JSON.")
        data = str(found)
    text = _UNSEEN.sub("", data).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    fenced = _FENCED.fullmatch(text)  # as it is copied from a chat or a note
    return fenced[1] + fenced[2] if fenced else text


def tidy(text: str) -> str:
    """One line, with single spaces and nothing that a terminal would obey."""
    return unicodedata.normalize("NFC", " ".join(_UNSEEN.sub("", text).split()))


def brief(text: str, most: int = 40) -> str:
    """Quoted for a message."""
    return repr(text if len(text) <= most else text[: most - 1] + "…")


def slug(text: str) -> str:
    """ "Space Western" as `space-western`: safe to type, and as a file name."""
    plain = unicodedata.normalize("NFKD", text.casefold())
    return "-".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f'’]", "", plain)))
