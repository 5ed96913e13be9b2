"""Solo Oracle's Python API. These names, as docs/python.md describes them, are kept in every release."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from oracle.campaign import Campaign, Pending, Turn
    from oracle.campaign.telling import narrate
    from oracle.dice.notation import roll
    from oracle.errors import Illegal, Invalid, OracleError
    from oracle.generate.workshop import Encounter, Npc, make_encounter, make_npcs

__all__ = [
    "Campaign", "Encounter", "Illegal", "Invalid", "Npc", "OracleError", "Pending", "Turn",
    "make_encounter", "make_npcs", "narrate", "roll",
]  # fmt: skip

# Each is imported on first use, so that `oracle roll` starts quickly.
_HOMES = {
    "campaign": ("Campaign", "Pending", "Turn"),
    "campaign.telling": ("narrate",),
    "dice.notation": ("roll",),
    "errors": ("Illegal", "Invalid", "OracleError"),
    "generate.workshop": ("Encounter", "Npc", "make_encounter", "make_npcs"),
}


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"oracle.{module}"), name)
    raise AttributeError(f"module 'oracle' has no attribute {name!r}")
