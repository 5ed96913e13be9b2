"""One turn's instruction, already understood. The log stores it, so replaying never reads a typed line again."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from oracle.engine import Args, Attempt
from oracle.solo.reading import Likelihood

Verb = Literal[
    "begin", "check", "attack", "act", "ask", "rest", "story", "talk", "travel", "take", "give", "use", "buy", "meet",
    "encounter", "session", "milestone", "sequel", "note", "edit",
]  # fmt: skip
# What a check is for, which decides its stakes.
Aim = Literal["goal", "threat", "person", "recruit", "search", "heal", "thread", "nothing"]


class Command(BaseModel):
    model_config = ConfigDict(extra="forbid")

    do: Verb
    text: str = ""  # the player's words
    actor: str = ""  # by default, whoever's turn it is, or the hero
    target: str = ""  # the id of a character, a place, a thread or a record
    item: str = ""
    thing: str = ""  # something named that the campaign does not know yet
    attempt: Attempt | None = None
    aim: Aim = "nothing"
    way: int | None = None  # which of the obstacle's ways this is
    action: str = ""  # one of the game's own actions
    args: Args = {}
    long: bool = False
    likelihood: Likelihood | None = None  # None asks an open question
    data: dict[str, Any] = {}  # what begin, meet, encounter, sequel and edit bring with them
    faces: list[int] = Field([], max_length=100)

    @property
    def counts(self) -> bool:
        """Whether the dice move on. They do not for bookkeeping, so an edit cannot change the next roll."""
        return self.do not in ("edit", "note")
