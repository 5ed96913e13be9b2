"""FOIL: freeform attributes, 2d6 against 8, and counters committed to a conflict."""

from oracle.systems.foil.game import Foil

__all__ = ["Foil"]
