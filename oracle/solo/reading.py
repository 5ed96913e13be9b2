"""What a typed line was taken to mean, and what the reader knows when it reads."""

from dataclasses import dataclass, field
from typing import Literal

from oracle.engine import Approach, Difficulty, Knack
from oracle.solo.report import TurnKind

Deed = Literal[
    "travel", "take", "give", "use", "buy", "cast", "heal", "flee", "talk", "recruit", "move", "defend", "wait"
]
Likelihood = Literal["almost-impossible", "unlikely", "even", "likely", "almost-certain"]


@dataclass(frozen=True)
class Surroundings:
    """Each mapping goes from an id to the words that name it: a name, a role, pronouns ("her")."""

    hero: str = ""
    knacks: list[Knack] = field(default_factory=list)
    people: dict[str, list[str]] = field(default_factory=dict)
    foes: dict[str, list[str]] = field(default_factory=dict)
    places: dict[str, list[str]] = field(default_factory=dict)
    items: dict[str, list[str]] = field(default_factory=dict)
    fighting: bool = False


@dataclass(frozen=True)
class Reading:
    kind: TurnKind
    approach: Approach | None = None  # always set for a check
    difficulty: Difficulty = "medium"
    knacks: list[str] = field(default_factory=list)  # names from the surroundings that bear on it, best first
    deed: Deed | None = None  # what else it does; `kind` keeps its five values
    target: str | None = None  # id of a person or a foe
    place: str | None = None  # id of a known place
    item: str | None = None  # id of a known item
    thing: str = ""  # the deed's object as typed, without article or pronoun: "rope", "old mill", "bandit"
    ranged: bool = False
    long: bool = False  # a night's rest, not an hour's
    open_question: bool = False  # what, who, why: not yes or no
    likelihood: Likelihood = "even"
    alternatives: list["Reading"] = field(default_factory=list)  # other readings, when unsure
