"""The shape of tables/house/indivisible.toml."""

from typing import Literal, Self

from pydantic import BaseModel, Field, NonNegativeInt, PositiveInt, model_validator

from oracle.engine import APPROACHES, Approach, Knack, Rank

Size = Literal[4, 6, 8, 10, 12]


class Start(BaseModel, extra="forbid"):
    characteristics: list[Size] = Field(min_length=6, max_length=6)
    skills: list[Size] = Field(min_length=2)
    iddhi: Literal[0] | Size
    points: NonNegativeInt
    health: PositiveInt
    per_level: NonNegativeInt
    hardiness: NonNegativeInt


class Skill(BaseModel, extra="forbid"):
    approach: Approach
    words: tuple[str, ...] = ()


class House(BaseModel, extra="forbid"):
    melee_skill: str
    ranged_skill: str
    flee_skill: str
    healing_skill: str
    longest_combo: NonNegativeInt
    strain: NonNegativeInt
    harm_percent: PositiveInt
    mend_percent: PositiveInt
    rest_percent: PositiveInt
    characteristic_cost: PositiveInt
    skill_cost: PositiveInt
    ranks: dict[Rank, Start] = Field(min_length=4)
    skills: dict[str, Skill]

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if unknown := {self.melee_skill, self.ranged_skill, self.flee_skill, self.healing_skill} - self.skills.keys():
            raise ValueError(f"{min(unknown)} is not one of the Skills")
        if unserved := [approach for approach in APPROACHES if not self.serving(approach)]:
            raise ValueError(f"no Skill serves {unserved[0]}")
        if not self.ranks["hero"].iddhi:
            raise ValueError("a hero needs an Iddhi die")
        return self

    def serving(self, approach: Approach) -> list[str]:
        return [name for name, skill in self.skills.items() if skill.approach == approach]

    def trained_by(self, knack: Knack, otherwise: Approach) -> str:
        """The Skill that a role's knack amounts to."""
        names = self.serving(knack.approach or otherwise)
        for word in knack.name.lower().split():
            for name in names:
                if word.startswith(self.skills[name].words):
                    return name
        return knack.name if knack.name in self.skills else names[0]
