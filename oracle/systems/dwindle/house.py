"""The shape of tables/house/dwindle.toml."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt, model_validator

from oracle.engine import APPROACHES, DIFFICULTIES, Approach, Difficulty, Knack, Rank

DieRank = Annotated[int, Field(ge=0, le=5)]
Percent = Annotated[int, Field(ge=1, le=100)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Creation(Section):
    ranks: list[DieRank] = Field(min_length=1)
    resources: tuple[DieRank, DieRank, DieRank]


class Prices(Section):
    milestone: NonNegativeInt
    loot: NonNegativeInt
    skill: PositiveInt
    resource: PositiveInt
    expertise: PositiveInt


class Standing(Section):
    hit_points: PositiveInt
    per_level: float = Field(ge=0, le=100)
    damage: NonNegativeInt
    skill: DieRank = 0
    levels_a_rank: PositiveInt = 1


class Skill(Section):
    approach: Approach
    words: tuple[str, ...] = ()


class Calling(Section):
    """A character class."""

    resource: str
    fields: list[Approach] = Field(min_length=1)
    ability: str
    effect: Literal["strike", "ambush", "blast", "recover", "rally"]
    dice: int = Field(ge=1, le=10)
    targets: PositiveInt = 1


class House(Section):
    attack_skill: str
    flee_skill: str
    strain: NonNegativeInt
    harm_percent: Percent
    mend_percent: Percent
    rest_percent: Percent
    creation: Creation
    xp: Prices
    ladder: dict[Difficulty, list[Literal["advantage", "disadvantage", "expertise", "unaided"]]] = Field(
        min_length=len(DIFFICULTIES)
    )
    ranks: dict[Rank, Standing] = Field(min_length=4)
    skills: dict[str, Skill]
    classes: dict[str, Calling] = Field(min_length=1)

    @model_validator(mode="after")
    def _skills_suffice(self) -> Self:
        for name in (self.attack_skill, self.flee_skill):
            if name not in self.skills:
                raise ValueError(f"{name} is not one of the skills")
        for approach in APPROACHES:
            if not self.skills_for(approach):
                raise ValueError(f"no skill serves {approach}")
        return self

    def skills_for(self, approach: Approach) -> list[str]:
        return [name for name, skill in self.skills.items() if skill.approach == approach]

    def file_under(self, knack: Knack, otherwise: Approach) -> str:
        """The skill that covers a role's knack."""
        if knack.name in self.skills:
            return knack.name
        fitting, words = self.skills_for(knack.approach or otherwise), knack.name.lower().split()
        return next((name for name in fitting if any(w.startswith(self.skills[name].words) for w in words)), fitting[0])
