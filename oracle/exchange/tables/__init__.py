"""Tables in and out: Markdown, pasted lists, CSV, Foundry and Datasworn."""

from oracle.exchange.tables.editing import edit_table
from oracle.exchange.tables.exporting import to_foundry, to_markdown
from oracle.exchange.tables.importing import Imported, Source, import_tables, preview_tables

__all__ = ["Imported", "Source", "edit_table", "import_tables", "preview_tables", "to_foundry", "to_markdown"]
