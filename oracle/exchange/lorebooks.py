"""Lorebooks, and the JSON or PNG files that hold them and character cards."""

import base64
import io
import re
from typing import Any

from oracle.errors import Invalid
from oracle.exchange.documents import Node, read_json
from oracle.tables.text import check_size, fault, tidy, to_text

MAX_ENTRIES = 5_000


def read_document(data: bytes, file: str) -> Node:
    """A card's `data`, or a lorebook."""
    check_size(data, file)
    value = read_json(to_text(_from_png(data, file) if data.startswith(b"\x89PNG") else data, file), file)
    if not isinstance(value, Node):
        raise Invalid(f"{file} is neither a character card nor a lorebook.")
    return value.node("data") or value


def _from_png(data: bytes, file: str) -> bytes:
    from PIL import Image

    try:
        with Image.open(io.BytesIO(data), formats=["PNG"]) as image:
            image.load()  # text may follow the pixels
            chunks = {str(key).lower(): value for key, value in image.info.items()}
        card = base64.b64decode(chunks.get("ccv3") or chunks.get("chara") or "")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise Invalid(f"{file} is a damaged or oversized PNG: {error}.") from error
    if not card:
        raise Invalid(f"{file} is a picture with no character card in it.")
    return card


def with_names(text: str, name: str) -> str:
    text = re.sub(r"\{\{char\}\}|<bot>", lambda _: name, text, flags=re.I)
    return tidy(re.sub(r"\{\{user\}\}|<user>", "the hero", text, flags=re.I))


def lore_of(book: Node, name: str, file: str) -> list[dict[str, Any]]:
    entries, facts = book.nodes("entries"), []
    if len(entries) > MAX_ENTRIES:
        raise fault(file, book.line, f"the lorebook has more than the limit of {MAX_ENTRIES:,} entries.")
    for entry in entries:
        text = with_names(re.sub(r"(?m)^@@.*", "", entry.text("content")), name)
        if not text or entry.get("disable") or entry.get("enabled") is False:
            continue
        given = entry.get("keys") or entry.get("key")
        words = given.split(",") if isinstance(given, str) else given if isinstance(given, list) else []
        keys = [key for word in words if isinstance(word, str) and (key := with_names(word, name))]
        title = with_names(entry.text("name", "comment"), name) or (keys[0] if keys else text[:40])
        facts.append({"name": title, "text": text, "keys": keys, "pinned": entry.get("constant") is True})
    return facts


def read_lorebook(data: bytes, file: str) -> list[dict[str, Any]]:
    """The `name`, `text`, `keys` and `pinned` of each entry that is switched on, in a lorebook or a card."""
    document = read_document(data, file)
    book = document.node("character_book")
    facts = lore_of(book or document, (book and tidy(document.text("name"))) or "the character", file)
    if not facts:
        raise Invalid(f"{file} has no lorebook entries that are switched on.")
    return facts
