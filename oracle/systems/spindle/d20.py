"""One roll of the d20, against passive or active resistance, and its exact odds."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from oracle.engine import Die, Grade, Odds, Roll, Throw
from oracle.engine.terms import GRADES, Purpose
from oracle.systems.spindle.sheet import Character, Skill, Table

FACES = range(1, 21)
VERDICTS: dict[Grade, str] = {
    "triumph": "Critical hit",
    "success": "Success",
    "tie": "Tie",
    "failure": "Failure",
    "disaster": "Critical miss",
}


@dataclass(slots=True)
class Hand:
    """One side of a roll. `natural` is the die that counts; `boost` is what energy has added."""

    who: Character | None
    skill: Skill
    advantage: int = 0
    prepared: int = 0  # how much of the advantage is preparation, to be used up
    defending: bool = False
    faces: list[int] = field(default_factory=list)
    natural: int = 0
    boost: int = 0

    @property
    def bonus(self) -> int:
        return self.skill.score * self.skill.multiplier + self.boost

    def throw(self, play: Table) -> None:
        self.faces = play.roll(self.who, *(20,) * (1 + abs(self.advantage)))
        self.natural = max(self.faces) if self.advantage > 0 else min(self.faces)

    def throw_again(self, play: Table, *, better: bool) -> None:
        self.faces += play.roll(self.who, 20)
        self.natural = (max if better else min)(self.natural, self.faces[-1])


@dataclass(slots=True)
class Test:
    """The instigator's hand, against a responder's or a difficulty."""

    label: str
    hand: Hand
    against: Hand | int
    purpose: Purpose = "check"
    wins_ties: bool = False

    def throw(self, play: Table) -> None:
        self.hand.throw(play)
        if isinstance(self.against, Hand):
            self.against.throw(play)

    @property
    def lead(self) -> int:
        """What the instigator is ahead by before the dice."""
        return self.hand.bonus - (self.against.bonus if isinstance(self.against, Hand) else self.against)

    @property
    def grade(self) -> Grade:
        other = self.against.natural if isinstance(self.against, Hand) else 0
        return judge(self.hand.natural, other, self.lead, self.wins_ties)

    def totals(self) -> tuple[int, int]:
        if isinstance(self.against, int):
            return self.hand.natural + self.hand.bonus + self._doubling(self.hand), self.against
        first, second = (hand.natural + hand.bonus + self._doubling(hand) for hand in (self.hand, self.against))
        return first, second

    def odds(self) -> Odds:
        other = self.against.advantage if isinstance(self.against, Hand) else None
        return dict(_odds(self.lead, self.hand.advantage, other, self.wins_ties))

    def card(self) -> Roll:
        grade, (total, resistance) = self.grade, self.totals()
        roll = Roll(
            who=self.hand.who.id if self.hand.who else "",
            label=self.label,
            purpose=self.purpose,
            throw=self._shown(self.hand, total, "You"),
            grade=grade,
            verdict=VERDICTS[grade],
        )
        if self.purpose == "attack":
            roll.verdict = {"success": "Hit", "failure": "Miss"}.get(grade, roll.verdict)
        if isinstance(self.against, Hand):
            roll.against = self._shown(self.against, resistance, "Opponent")
            if grade in ("triumph", "disaster") and self.hand.natural not in (1, 20):
                roll.verdict += f", against a natural {self.against.natural}"
        else:
            roll.target = self.against
        return roll

    def _doubling(self, hand: Hand) -> int:
        cancelled = isinstance(self.against, Hand) and self.hand.natural == self.against.natural
        return max(0, hand.skill.modifier) if hand.natural == 20 and not cancelled else 0

    def _shown(self, hand: Hand, total: int, unnamed: str) -> Throw:
        skill, kept = hand.skill, hand.faces.index(hand.natural)
        extras = [
            (skill.specialization, skill.modifier - skill.score),
            ("critical", self._doubling(hand)),
            ("energy", hand.boost),
        ]
        return Throw(
            name=hand.who.name if hand.who else unnamed,
            dice=[Die(sides=20, face=face, kept=index == kept) for index, face in enumerate(hand.faces)],
            bonuses=[(skill.ability, skill.score), *(extra for extra in extras if extra[1])],
            total=total,
        )


def judge(natural: int, other: int, lead: int, wins_ties: bool = False) -> Grade:
    """`other` is the responder's natural die, or 0 for passive resistance, which loses ties."""
    if critical := (natural == 20) - (natural == 1) - (other == 20) + (other == 1):
        return "triumph" if critical > 0 else "disaster"
    if margin := natural - other + lead:
        return "success" if margin > 0 else "failure"
    return "success" if wins_ties or not other else "tie"


def _ways(advantage: int) -> dict[int, int]:
    """In how many throws each face is the one kept."""
    dice = 1 + abs(advantage)
    return {face if advantage > 0 else 21 - face: face**dice - (face - 1) ** dice for face in FACES}


@lru_cache(maxsize=1024)
def _odds(lead: int, advantage: int, other_advantage: int | None, wins_ties: bool) -> Odds:
    theirs = {0: 1} if other_advantage is None else _ways(other_advantage)
    ways = dict.fromkeys(GRADES, 0)
    for natural, mine in _ways(advantage).items():
        for other, count in theirs.items():
            ways[judge(natural, other, lead, wins_ties)] += mine * count
    total = sum(ways.values())
    return {grade: Fraction(count, total) for grade, count in ways.items() if count}
