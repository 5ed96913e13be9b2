"""The deck of 13, which is shuffled before every draw."""

from fractions import Fraction

from oracle.engine import Die, Odds, Throw
from oracle.systems.tablestuck.sheet import DECK


def card_throw(name: str, card: int, bonuses: list[tuple[str, int]]) -> Throw:
    shown = [(label, amount) for label, amount in bonuses if amount]
    total = card + sum(amount for _, amount in shown)
    return Throw(name=name, dice=[Die(sides=DECK, face=card, card=True)], bonuses=shown, total=total)


def ways_to_meet(lead: int) -> int:
    """Of 13 cards, those with which card + `lead` is at least 0."""
    return max(0, min(DECK, DECK + 1 + lead))


def ways_to_match(lead: int) -> int:
    """Of 169 pairs of cards, those with which card + `lead` is at least the other card."""
    return sum(max(0, min(DECK, card + lead)) for card in range(1, DECK + 1))


def odds_of(success: Fraction) -> Odds:
    odds: Odds = {"success": success, "failure": 1 - success}
    return {grade: chance for grade, chance in odds.items() if chance}


def odds_to_beat(lead: int) -> Odds:
    """Aggress and Abscond, which need the higher score."""
    return odds_of(Fraction(ways_to_match(lead - 1), DECK**2))
