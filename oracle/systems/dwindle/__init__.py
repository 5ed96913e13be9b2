"""Dwindle: a d20 against 15, and resources that shrink as they are used."""

from oracle.systems.dwindle.game import Dwindle

__all__ = ["Dwindle"]
