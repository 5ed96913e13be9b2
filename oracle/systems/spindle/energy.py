"""Spending energy on a roll that has gone badly, and borrowing more."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from oracle.engine import SUCCESSES, Number, PickOne
from oracle.systems.spindle.d20 import FACES, Hand, Test, judge
from oracle.systems.spindle.rules import Rules
from oracle.systems.spindle.sheet import Character, Table

Use = Literal["add", "reroll", "force"]
Stakes = Literal["none", "low", "high"]
BOOST = 2
BORROWING_RATE = 2
MOST_AT_ONCE = 20


def borrowable(who: Character) -> int:
    return max(0, min(who.level - who.borrowed_energy, (who.resilience - 1) // BORROWING_RATE))


def borrow(play: Table, who: Character, points: int) -> None:
    who.resilience -= BORROWING_RATE * points
    who.energy += (room := min(points, who.full_energy - who.energy))
    who.bonus_energy += points - room
    who.borrowed_energy += points
    text = f"{who.name} borrows {points} energy for {BORROWING_RATE * points} resilience. The next rest gives half."
    play.tell("note", who, text)


def pay(play: Table, who: Character, points: int) -> None:
    """Bonus energy goes first, since it does not outlast a rest. Any shortfall is borrowed."""
    if points > who.spendable:
        borrow(play, who, points - who.spendable)
    bonus = min(points, who.bonus_energy)
    who.bonus_energy -= bonus
    who.energy -= points - bonus


@lru_cache(maxsize=50_000)
def _plan(natural: int, other: int, lead: int, points: int) -> tuple[float, Use]:
    """The chance of coming out ahead with these points well used, and the first use. Ties count as ahead."""
    if judge(natural, other, lead + BOOST * points, True) in SUCCESSES:
        return 1.0, "add"
    if not points:
        return 0.0, "add"
    # A +2 is worth as much later as now, so the dice come first.
    uses: tuple[Use, ...] = ("reroll", "force") if other else ("reroll",)
    return max(((_chance(natural, other, lead, points, use), use) for use in uses), key=lambda plan: plan[0])


def _chance(natural: int, other: int, lead: int, points: int, first: Use) -> float:
    if first == "add":
        return _plan(natural, other, lead + BOOST, points - 1)[0]
    after = [(max(natural, face), other) if first == "reroll" else (natural, min(other, face)) for face in FACES]
    # Rounded, so that equal chances compare as equal however Python sums floats.
    return round(sum(_plan(mine, theirs, lead, points - 1)[0] for mine, theirs in after) / len(FACES), 9)


def _percent(chance: float) -> str:
    return "certain" if chance == 1 else f"{min(99, round(100 * chance))}%"


@dataclass(slots=True)
class Spending:
    """One side's chance to turn a roll round. The instigator needs to win; the responder only to hold."""

    rules: Rules
    play: Table
    test: Test
    who: Character
    hand: Hand
    other: Hand | None

    def offer(self, stakes: Stakes) -> None:
        # In a fight, borrowing costs more resilience than a roll can save, so it is an action of its own.
        available = min(MOST_AT_ONCE, self.who.spendable + (0 if self.play.fight else borrowable(self.who)))
        if not available:
            return
        points, asks = self._suggested(stakes), self.play.asks(self.who)
        if self.rules.sequential:
            self._one_at_a_time(available, points, asks)
            return
        answer = self.play.ask(self.who, self._question(available, points), self.test.card()) if asks else points
        if by_hand := answer == "choose":
            question = Number("energy", "How much energy do you commit?", 1, available, points or 1)
            answer = self.play.ask(self.who, question, self.test.card()) if available > 1 else 1
        if points := int(answer):
            pay(self.play, self.who, points)
            self._report([self._allot(left, by_hand) for left in range(points, 0, -1)])

    def _position(self) -> tuple[int, int, int]:
        test = self.test
        lead = test.lead - (self.other is not None and not test.wins_ties)
        return self.hand.natural, self.other.natural if self.other else 0, lead if self.hand is test.hand else -lead - 1

    def _ahead(self) -> bool:
        return (self.test.grade in SUCCESSES) == (self.hand is self.test.hand)

    def _suggested(self, stakes: Stakes) -> int:
        house, (natural, other, lead) = self.rules.house.energy, self._position()
        most = min(self.who.spendable, house.most if stakes == "high" else stakes == "low")
        for points in range(1, most + 1):
            if judge(natural, other, lead + BOOST * points, True) in SUCCESSES:
                return points
        return int(stakes == "high" and most > 0 and 100 * _plan(natural, other, lead, 1)[0] >= house.gamble)

    def _question(self, available: int, suggested: int) -> PickOne:
        options = {"0": "No, let it stand"}
        for points in range(1, available + 1):
            chance, use = _plan(*self._position(), points)
            if use == "add":
                how = f"add +{BOOST * points}"
            else:
                how = self._wording(use) + (f", with {points - 1} more in hand" if points > 1 else "")
            options[str(points)] = f"Spend {points}: {how} ({_percent(chance)}){self._price(points)}"
            if chance == 1:
                break
        if available > 1 or self.other:
            options["choose"] = "Choose each point myself"
        return PickOne("energy", self._prompt(), options, str(suggested))

    def _prompt(self) -> str:
        total, resistance = self.test.totals()
        if self.hand is self.test.hand:
            state = f"{self.test.card().verdict}: {total} against {resistance}."
        else:
            instigator = self.test.hand.who.name if self.test.hand.who else "the roll"
            deed = "is about to hit" if self.test.purpose == "attack" else "is about to get the better of"
            state = f"{instigator[:1].upper()}{instigator[1:]} {deed} {self.who.name}: {total} against {resistance}."
        have = self.who.spendable
        return f"{state} Spend energy? You have {have}." if have else f"{state} You have no energy left. Borrow some?"

    def _price(self, points: int) -> str:
        short = points - self.who.spendable
        return f", borrowed for {BORROWING_RATE * short} resilience" if short > 0 else ""

    def _wording(self, use: Use) -> str:
        rival = self.other.who.name if self.other and self.other.who else "them"
        return {"add": f"add +{BOOST}", "reroll": "roll again", "force": f"make {rival} roll again"}[use]

    def _uses(self, points: int) -> dict[str, str]:
        """Those that could still turn the roll, each with its chance if the rest of the points are well used."""
        uses: tuple[Use, ...] = ("add", "reroll", "force") if self.other else ("add", "reroll")
        chances = {use: _chance(*self._position(), points, use) for use in uses}
        labels = {use: f"{self._wording(use)} ({_percent(chance)})" for use, chance in chances.items() if chance}
        return {use: label[0].upper() + label[1:] for use, label in labels.items()}

    def _allot(self, left: int, by_hand: bool) -> Use:
        use = _plan(*self._position(), left)[1]
        if by_hand and not self._ahead() and len(options := self._uses(left)) > 1:
            question = PickOne("use", f"{left} committed energy left. Use the next point to:", options, use)
            use = self.play.ask(self.who, question, self.test.card())
        return self._apply(use)

    def _one_at_a_time(self, available: int, budget: int, asks: bool) -> None:
        used: list[Use] = []
        while len(used) < available and not self._ahead():
            left = budget - len(used)
            answer: Use | Literal["no"] = _plan(*self._position(), left)[1] if left > 0 else "no"
            if asks and (uses := self._uses(available - len(used))):
                options = {"no": "No, let it stand"} | {use: label + self._price(1) for use, label in uses.items()}
                label = self._prompt() + " The chances count your later points too." * (available - len(used) > 1)
                question = PickOne("energy", label, options, answer if answer in options else "no")
                answer = self.play.ask(self.who, question, self.test.card())
            if answer == "no":
                break
            pay(self.play, self.who, 1)
            used.append(self._apply(answer))
        self._report(used)

    def _apply(self, use: Use) -> Use:
        if use == "add":
            self.hand.boost += BOOST
        elif use == "force" and self.other:
            self.other.throw_again(self.play, better=False)
        else:
            self.hand.throw_again(self.play, better=True)
        return use

    def _report(self, used: list[Use]) -> None:
        if used and self.play.telling:
            parts = [self._wording(use) for use in used if use != "add"]
            parts += [f"add +{BOOST * used.count('add')}"] * ("add" in used)
            self.play.tell("note", self.who, f"{self.who.name} spends {len(used)} energy to {', then '.join(parts)}.")
