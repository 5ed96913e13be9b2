"""Randomness, dice notation and exact odds. Imports nothing heavy."""

from oracle.dice.stream import Stream, new_seed

__all__ = ["Stream", "new_seed"]
