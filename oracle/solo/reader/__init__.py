"""Reading what a player typed, with a lexicon and no model."""

from oracle.solo.reader.reader import MAX_LENGTH, read

__all__ = ["MAX_LENGTH", "read"]
