"""A finished turn in words, which is all that a narrator is told. It holds no dice and no unrevealed secret."""

from typing import Literal

from pydantic import BaseModel

from oracle.engine import Approach, Concept, Grade
from oracle.engine.events import HappeningKind
from oracle.engine.terms import Pronouns, Purpose

TurnKind = Literal["check", "attack", "ask", "rest", "story"]


class Figure(BaseModel):
    """Someone in the scene. Motivation, flaw and mannerism are verb phrases that follow the name."""

    name: str  # as it stands in a sentence: "Odo Marsh", "the second bandit"
    pronouns: Pronouns = "they"
    role: str = ""
    motivation: str = ""
    flaw: str = ""
    mannerism: str = ""
    attitude: Literal["hostile", "wary", "neutral", "friendly", "devoted"] = "neutral"
    companion: bool = False  # travels with the hero


class Beat(BaseModel):
    """A blow, a fall or the like. The hero is "you"; others go by name."""

    kind: HappeningKind
    who: str
    whom: str = ""
    what: str = ""


class Report(BaseModel):
    kind: TurnKind
    hero: Figure
    typed: str = (
        ""  # the player's own line; a button gives one too ("I attack the bandit"); empty for a scene's opening
    )
    opening: str = ""  # if given, the lead sentence itself
    grade: Grade | None = None  # None where nothing was rolled
    approach: Approach | None = None
    purpose: Purpose | None = None  # of the game's own action, if that is what the turn was
    target: str = ""  # who was attacked or worked on
    answer: str = ""  # the oracle's: "yes", "yes, and", "yes, but", "no, but", "no", "no, and"
    inspiration: list[str] = []  # a verb and a noun that answer an open question
    speaker: Figure | None = None  # who was spoken to, and should reply
    beats: list[Beat] = []  # in order; the hero's own blow, if any, comes first
    facts: list[str] = []  # what the engine made of it, as sentences; the player sees them after the narration
    setting: str = ""  # its name and blurb
    place: str = ""  # "the Drowned Mill"
    senses: list[str] = []  # sentences about the place that are always true
    features: list[str] = []  # "a cracked millstone"
    goal: str = ""  # a bare verb phrase
    people: list[Figure] = []
    foes: list[str] = []  # those still fighting
    talkers: list[str] = []  # the foes who are people, and can taunt
    new_scene: bool = False  # the turn opens the scene that `place` and `people` describe
    newcomer: Concept | None = None  # the player asked for someone new: a model may draft their sentence
    introduction: str = ""  # the table's sentence for the newcomer, which is the prose if there is no draft
    quiet: bool = False  # bookkeeping, such as an edit: nothing to narrate
