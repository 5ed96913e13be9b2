"""Markdown and HTML as plain text, with their ways of asking for a roll turned into ours."""

import re
from html.parser import HTMLParser

from markdown_it import MarkdownIt

from oracle.dice import parse
from oracle.errors import Invalid
from oracle.exchange.tables.drafts import MAX_ENTRY, reference
from oracle.tables.slots import FURTHER, is_dice, is_word
from oracle.tables.text import slug, tidy

_MARKDOWN = MarkdownIt("commonmark", {"html": False})
_FORMATTING = re.compile(r"(?<!\\)</?(?:(br|p|li|div)|b|i|u|em|strong|span|small|sup|sub|ul|ol)\b[^<>]*>", re.I)
_DICE_LINK = re.compile(r"(?<!\\)`?dice: ?(?:(\d{1,2})d?)?\[\[([^\[\]|]+)(?:\|[^\[\]]*)?\]\](?:(?:\|[^`]*)?`)?", re.I)
_DICE_CODE = re.compile(r"(?<!\\)`dice(?:-mod|\+|-)?: ?([^`|\\]+)(?:\\?\|[^`]*)?`", re.I)
_INLINE_ROLL = re.compile(r"\[\[(/[a-z]+ )?([^\[\]#]+)(?:\[[^\[\]]*\])?(?: ?#[^\[\]]*)?\]\](?:\{([^{}]*)\})?")
_WIKI_LINK = re.compile(r"!?\[\[(?:[^\[\]|]*\|)?([^\[\]]+)\]\]")
_SECTION = re.compile(r"(?<![{\\])\{(\w[\w '’-]*)\}(?!\})")
_SPECIAL = re.compile(r"[\\`*_\[\]<>|&^~$]")


def inline_rolls(text: str) -> str:
    """`[[/r 1d4]]` and `[[1d4]]` as `{1d4}`. A label, as in `[[/r 1d4]]{1d4 days}`, keeps its words."""

    def slot(found: re.Match[str]) -> str:
        dice, label = found[2].strip().strip("{}"), found[3]
        if not is_dice(dice):
            return label or dice if found[1] else found[0]
        try:
            parse(dice)
        except Invalid:  # another program's notation, which the player can still read
            return label or dice
        if label and dice in label:
            return label.replace(dice, f"{{{dice}}}", 1)
        return f"{label} ({{{dice}}})" if label else f"{{{dice}}}"

    return _INLINE_ROLL.sub(slot, text)


def sections(text: str, strict: bool) -> str:
    """`{Weather}` as a reference. Unless `strict`, one that names no table stays as it is."""

    def slot(found: re.Match[str]) -> str:
        name = found[1]
        if is_dice(name) or FURTHER.fullmatch(found[0]):
            return found[0]
        return reference(name, otherwise=None if strict and not is_word(name) else "")

    return _SECTION.sub(slot, text)


def datasworn_key(name: str) -> str:
    """The same key for an id of either version."""
    return slug(name.rpartition(":")[2].replace("/oracles/", "/"))


def from_markdown(text: str, rolls: bool = True) -> str:
    """Without `rolls`, a link to a table is only its label."""
    if len(text) > 2 * MAX_ENTRY or not _SPECIAL.search(text):
        return tidy(text)
    if rolls:
        text = _DICE_LINK.sub(lambda found: ", ".join([reference(_note_key(found[2]))] * int(found[1] or 1)), text)
        text = inline_rolls(_DICE_CODE.sub(lambda found: f"{{{found[1].strip()}}}", text))
    text = _FORMATTING.sub(lambda tag: " " if tag[1] else "", _WIKI_LINK.sub(r"\1", text))
    text = re.sub(r"(?<=[\d)])\*(?=[\d(d])", r"\\*", text)  # 2d6*10 is no emphasis
    parts: list[str] = []
    target, start = "", 0
    for token in _MARKDOWN.parseInline(text)[0].children or ():
        if token.type == "link_open":
            target, start = str(token.attrs["href"]), len(parts)
        elif token.type == "link_close" and rolls and re.match(r"(datasworn:)?(\w+\.)?oracle_rollable:", target):
            parts[start:] = [reference(datasworn_key(target), otherwise="".join(parts[start:]) or "?")]
        else:
            parts.append(" " if token.type.endswith("break") else token.content)
    return tidy("".join(parts))


def _note_key(link: str) -> str:
    note, _, part = link.rstrip("\\").replace("^", "#").replace("##", "#").partition("#")
    return "#".join(filter(None, (slug(note.rpartition("/")[2].removesuffix(".md")), slug(part))))


def escaped(text: str) -> str:
    """Markdown that reads as this text, and does nothing else."""
    return _SPECIAL.sub(r"\\\g<0>", text).replace("#", "\\#")


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)
        self.hidden = tag in ("script", "style")

    def handle_endtag(self, tag: str) -> None:
        self.hidden = False
        if tag not in ("a", "b", "i", "u", "em", "strong", "span", "sup", "sub", "code"):
            self.parts.append(" ")

    def handle_data(self, data: str) -> None:
        if not self.hidden:
            self.parts.append(data)


def from_html(text: str) -> str:
    if "<" not in text and "&" not in text:
        return tidy(text)
    words = _Words()
    words.feed(text[: 10 * MAX_ENTRY].replace("<![", "&lt;!["))
    words.close()
    return tidy("".join(words.parts))
