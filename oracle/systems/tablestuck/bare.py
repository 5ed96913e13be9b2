"""A conflict with no sheet, for `oracle odds` and `oracle check`."""

from fractions import Fraction

from oracle.engine import Grade, Number, Odds, Roll
from oracle.errors import Invalid
from oracle.systems.tablestuck.deck import card_throw, odds_of, ways_to_match, ways_to_meet
from oracle.systems.tablestuck.sheet import DECK, Game

PARAMS = [
    Number("attribute", "Attribute", -1000, 1000, 4),
    Number("cards", "Sum of the Sylladex ranks played", 0, 1000, 0),
    Number("difficulty", "Difficulty", -1000, 1000, 13),
    Number("opponent", "The opponent's attribute plus cards", -1000, 1000, 4),
]


def odds(values: dict[str, int]) -> Odds:
    _require(values)
    score = values["attribute"] + values.get("cards", 0)
    if "opponent" in values:
        return odds_of(Fraction(ways_to_match(score - values["opponent"]), DECK**2))
    return odds_of(Fraction(ways_to_meet(score - values["difficulty"]), DECK))


def check(play: Game, values: dict[str, int]) -> Roll:
    _require(values)
    bonuses = [("Attribute", values["attribute"]), ("Sylladex", values.get("cards", 0))]
    throw, against = card_throw("You", play.roll(None, DECK)[0], bonuses), None
    if "opponent" in values:
        against = card_throw("Opponent", play.roll(None, DECK)[0], [("Attribute and Sylladex", values["opponent"])])
    grade: Grade = "success" if throw.total >= (against.total if against else values["difficulty"]) else "failure"
    target = values.get("difficulty")
    return Roll(
        who="", label="Conflict", throw=throw, target=target, against=against, grade=grade, verdict=grade.title()
    )


def _require(values: dict[str, int]) -> None:
    if "attribute" not in values:
        raise Invalid("Tablestuck needs an attribute, as in attribute=4.")
    if "difficulty" in values and "opponent" in values:
        raise Invalid("Give a difficulty or an opponent, not both.")
    if "difficulty" not in values and "opponent" not in values:
        raise Invalid("Tablestuck needs a difficulty or an opponent, as in difficulty=13 or opponent=4.")
