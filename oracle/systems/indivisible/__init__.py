"""Indivisible: a Characteristic die and a Skill die against one of five target numbers."""

from oracle.systems.indivisible.game import Indivisible

__all__ = ["Indivisible"]
