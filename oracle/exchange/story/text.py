"""Keeping what anyone wrote as text: in Markdown, in front matter and in a file's name."""

import json
import re
import unicodedata
from collections.abc import Mapping

_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# CommonMark's marks, and those of GitHub and Obsidian: tags, maths, highlights, comments, fields and bare links.
_MARKS = re.compile(r"[\\`*_\[\]<>#|~&$^{}]|(?<==)=|(?<=%)%|(?<=:):|:(?=//)|(?<=www)\.|(?<=\w)@|^[-+=]", re.IGNORECASE)
_RESERVED = re.compile(r"(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³])\s*(\.|$)", re.IGNORECASE)
_LONGEST_NAME = 60


class Link(str):
    """A wiki link that we made, which may stay one."""


def line(text: str) -> str:
    """On one line, with nothing unprintable."""
    return " ".join(_UNPRINTABLE.sub("", text).split())


def paragraphs(text: str) -> list[str]:
    return [part for raw in text.splitlines() if (part := line(raw))]


def escaped(text: str) -> str:
    """One line that Markdown shows as it was written, wherever it is put."""
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", _MARKS.sub(r"\\\g<0>", line(text)))


def front_matter(fields: Mapping[str, object]) -> str:
    """YAML, with every value written as JSON, which YAML reads as it is."""

    def value(given: object) -> object:
        if isinstance(given, list):
            return list(map(value, given))
        # Obsidian would take a value in double brackets for a link.
        return re.sub(r"\[(?=\[)", "[ ", line(given)) if type(given) is str else given

    lines = [f"{key}: {json.dumps(value(given), ensure_ascii=False)}" for key, given in fields.items()]
    return "\n".join(["---", *lines, "---"])


def file_stem(name: str) -> str:
    """A name that every system can store, and that can stand inside a wiki link."""
    letters = unicodedata.normalize("NFC", line(name))
    kept = line("".join(c if unicodedata.category(c)[0] in "LMN" or c in "'’,.-()" else " " for c in letters))
    stem = kept[:_LONGEST_NAME].encode()[: 3 * _LONGEST_NAME].decode(errors="ignore").strip(". -") or "Untitled"
    return f"({stem})" if _RESERVED.match(stem) else stem
