"""The story as a document: Markdown, an Obsidian folder, Lonelog or an HTML book.

`rolls=False` leaves out the dice and the game's numbers. `secrets=True` adds what the story has not revealed.
"""

import io
import zipfile
from pathlib import Path

from oracle.campaign import Campaign
from oracle.errors import Invalid
from oracle.exchange.story import book, lonelog, markdown, obsidian
from oracle.exchange.story.outline import outline
from oracle.exchange.story.saving import save_files
from oracle.exchange.story.text import file_stem

# Each format's file extension and media type.
FORMATS = {
    "markdown": ("md", "text/markdown"),
    "html": ("html", "text/html"),
    "lonelog": ("lonelog.md", "text/markdown"),
    "obsidian": ("zip", "application/zip"),
}


def to_markdown(campaign: Campaign, *, rolls: bool = True, secrets: bool = False) -> str:
    return markdown.write(outline(campaign, secrets), rolls)


def to_html(campaign: Campaign, *, rolls: bool = True, secrets: bool = False) -> str:
    return book.write(outline(campaign, secrets), rolls)


def to_lonelog(campaign: Campaign, *, rolls: bool = True, secrets: bool = False) -> str:
    return lonelog.write(outline(campaign, secrets), rolls)


def to_obsidian(campaign: Campaign, *, rolls: bool = True, secrets: bool = False) -> bytes:
    """The folder of notes, as a zip file."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, note in obsidian.write(outline(campaign, secrets), rolls).items():
            entry = zipfile.ZipInfo(name)  # with no date, so that the same story gives the same bytes
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, note, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def save_obsidian(
    campaign: Campaign, vault: Path, *, rolls: bool = True, secrets: bool = False, replace: bool = False
) -> list[Path]:
    """Write the folder of notes into a vault. Without `replace`, only this campaign's unedited notes give way."""
    story = outline(campaign, secrets)
    notes = obsidian.write(story, rolls)
    save_files(vault, notes, replace=replace, ours=obsidian.Unedited(story))
    return [vault / name for name in notes]


def export_story(campaign: Campaign, form: str, *, rolls: bool = True, secrets: bool = False) -> bytes:
    """Any of the `FORMATS`, ready to save."""
    if form not in FORMATS:
        raise Invalid(f"There is no format called {form!r}. Choose from: {', '.join(FORMATS)}.")
    if form == "obsidian":
        return to_obsidian(campaign, rolls=rolls, secrets=secrets)
    writer = {"markdown": to_markdown, "html": to_html, "lonelog": to_lonelog}[form]
    return writer(campaign, rolls=rolls, secrets=secrets).encode()


def file_name(campaign: Campaign, form: str) -> str:
    return f"{file_stem(campaign.view(turns=0).name)}.{FORMATS[form][0]}"
