"""Randomness, dice notation and exact odds. Imports nothing heavy."""

from oracle.dice.notation import parse
from oracle.dice.rolling import Dice, Die, Rolled
from oracle.dice.stream import Stream, new_seed

__all__ = ["Dice", "Die", "Rolled", "Stream", "new_seed", "parse"]
