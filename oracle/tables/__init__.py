"""Loading and rolling tables."""

from oracle.tables.setting import Setting, load_setting, setting_ids
from oracle.tables.table import Row, Table, read_table
from oracle.tables.words import capital, fill, listed, number_word, with_article

__all__ = [
    "Row",
    "Setting",
    "Table",
    "capital",
    "fill",
    "listed",
    "load_setting",
    "number_word",
    "read_table",
    "setting_ids",
    "with_article",
]
