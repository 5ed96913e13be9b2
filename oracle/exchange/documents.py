"""JSON whose objects know their line, so that a fault can be pointed at."""

import json
import re
from bisect import bisect_left
from json import decoder, scanner
from typing import Any

from oracle.errors import Invalid
from oracle.tables.text import fault


class Node(dict[str, Any]):
    """An object, with ways to read a value that may be missing or of the wrong type."""

    line = 0

    def text(self, *keys: str) -> str:
        """The first of these that holds any."""
        return next((value for key in keys if isinstance(value := self.get(key), str) and value.strip()), "")

    def node(self, key: str) -> "Node":
        return value if isinstance(value := self.get(key), Node) else Node()

    def nodes(self, key: str) -> list["Node"]:
        """The objects in a list, or in an object that holds them by id."""
        value = self.get(key)
        values = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        return [item for item in values if isinstance(item, Node)]


def whole_number(value: object) -> int | None:
    """3, also where another program wrote it as 3.0 or "3"."""
    found = re.fullmatch(r"(-?[0-9]{1,10})(?:\.0+)?", str(value).strip())
    return int(found[1]) if found else None


def read_json(text: str, file: str) -> Any:
    """The file's value or, where it has one a line, a list of them."""
    breaks = [found.start() for found in re.finditer("\n", text)]

    def parse_object(place: tuple[str, int], *rest: Any) -> tuple[Node, int]:
        pairs, end = decoder.JSONObject(place, *rest)  # type: ignore[attr-defined]
        node = Node(pairs)
        node.line = bisect_left(breaks, place[1]) + 1
        return node, end

    reader: Any = json.JSONDecoder(strict=False)
    reader.parse_object = parse_object
    reader.scan_once = scanner.py_make_scanner(reader)  # type: ignore[attr-defined]
    values, at, more = [], 0, re.compile(r"\S")
    try:
        while found := more.search(text, at):
            value, at = reader.raw_decode(text, found.start())
            values.append(value)
    except json.JSONDecodeError as error:
        raise fault(file, error.lineno, f"this is not valid JSON: {error.msg.removesuffix(' at').lower()}.") from error
    except (RecursionError, ValueError) as error:
        raise Invalid(f"{file} is nested too deeply, or holds too long a number, to be read.") from error
    return values[0] if len(values) == 1 else values
