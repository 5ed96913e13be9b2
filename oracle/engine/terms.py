"""The words that all games share."""

from typing import Literal, get_args

Approach = Literal["force", "agility", "endurance", "reason", "perception", "presence"]
Difficulty = Literal["trivial", "easy", "medium", "hard", "extreme"]
Grade = Literal["disaster", "failure", "tie", "success", "triumph"]
Rank = Literal["minion", "regular", "major", "hero"]
Side = Literal["party", "foes", "neutral"]
Status = Literal["up", "down", "dead"]
Pronouns = Literal["she", "he", "they", "it"]
Nature = Literal["person", "beast", "thing"]
# What an action is for, so that typed words can find it in any game.
Purpose = Literal[
    "check", "attack", "move", "defend", "flee", "pass", "heal", "cast", "buy", "craft", "advance", "other"
]

APPROACHES: tuple[Approach, ...] = get_args(Approach)
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
GRADES: tuple[Grade, ...] = get_args(Grade)
SUCCESSES: tuple[Grade, ...] = ("success", "triumph")
MAX_LEVEL = 10
