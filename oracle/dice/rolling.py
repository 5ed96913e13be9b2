"""Parsed notation, and rolling it."""

from math import prod
from typing import TYPE_CHECKING, NamedTuple

from oracle.dice.stream import Stream

if TYPE_CHECKING:
    from fractions import Fraction

MAX_EXPLOSIONS = 9
"""Extra rolls that one exploding die may earn. Rolls and odds stop at the same point, so the odds are exact."""

FUDGE = (-1, 0, 1)
D66 = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))


class Die(NamedTuple):
    """One die as it fell. An exploding die is one `Die`, whose `value` is the sum of its `faces`."""

    name: str  # "d6", "dF", "d66"
    value: int
    faces: tuple[int, ...]
    kept: bool

    def __str__(self) -> str:
        text = "!".join(map(str, self.faces))
        return text if self.kept else f"({text})"


class Rolled(NamedTuple):
    """A roll: the total, every die in the order rolled, and the sum written out: `[5, (1), 3, 6] + 2`."""

    total: int
    dice: tuple[Die, ...]
    working: str

    def __str__(self) -> str:
        return f"{self.working} = {self.total}"


class Dice:
    """Notation that can be rolled. Get one from `parse`; `str` gives its standard spelling."""

    __slots__ = ()

    def total(self, stream: Stream) -> int:
        """The total that `roll` would give from the same stream, without the record."""
        raise NotImplementedError

    def roll(self, stream: Stream) -> Rolled:
        """Roll, keeping every die, dropped ones too."""
        raise NotImplementedError

    def odds(self) -> "dict[int, Fraction]":
        """The exact chance of each total, lowest first. Raises `Invalid` at once if that would take long."""
        from oracle.dice.odds import odds

        return odds(self)

    def __repr__(self) -> str:
        return f"parse({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dice) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


class Number(Dice):
    __slots__ = ("value",)

    def __init__(self, value: int) -> None:
        self.value = value

    def total(self, stream: Stream) -> int:
        return self.value

    def roll(self, stream: Stream) -> Rolled:
        return Rolled(self.value, (), str(self.value))

    def __str__(self) -> str:
        return str(self.value)


class Pool(Dice):
    """`count` like dice, of which the `keep` highest or lowest count."""

    __slots__ = ("count", "explodes", "faces", "highest", "keep", "name")

    def __init__(
        self, count: int, name: str, faces: range | tuple[int, ...], explodes: bool, keep: int, highest: bool
    ) -> None:
        self.count, self.name, self.faces = count, name, faces
        self.explodes, self.keep, self.highest = explodes, keep, highest

    def _throw(self, stream: Stream) -> tuple[int, ...]:
        faces = self.faces
        shown: tuple[int, ...] = (faces[stream.below(len(faces))],)
        while self.explodes and shown[-1] == faces[-1] and len(shown) <= MAX_EXPLOSIONS:
            shown += (faces[stream.below(len(faces))],)
        return shown

    def total(self, stream: Stream) -> int:
        faces, sides, below = self.faces, len(self.faces), stream.below
        if self.explodes:
            values = [sum(self._throw(stream)) for _ in range(self.count)]
        elif self.count == 1:
            return faces[below(sides)]
        else:
            values = [faces[below(sides)] for _ in range(self.count)]
        if self.keep < self.count:
            values.sort(reverse=self.highest)
            del values[self.keep :]
        return sum(values)

    def roll(self, stream: Stream) -> Rolled:
        throws = [self._throw(stream) for _ in range(self.count)]
        values = list(map(sum, throws))
        dropped = set(sorted(range(self.count), key=values.__getitem__, reverse=self.highest)[self.keep :])
        dice = tuple([Die(self.name, values[n], faces, n not in dropped) for n, faces in enumerate(throws)])
        return Rolled(sum([die.value for die in dice if die.kept]), dice, f"[{', '.join(map(str, dice))}]")

    def __str__(self) -> str:
        keep = f"k{'h' if self.highest else 'l'}{self.keep}" if self.keep < self.count else ""
        return f"{self.count if self.count > 1 else ''}{self.name}{'!' if self.explodes else ''}{keep}"


class Sum(Dice):
    """Terms, each with its sign: 1 or -1."""

    __slots__ = ("terms",)

    def __init__(self, terms: list[tuple[int, Dice]]) -> None:
        self.terms = tuple(terms)

    def total(self, stream: Stream) -> int:
        total = 0
        for sign, term in self.terms:
            total += sign * term.total(stream)
        return total

    def roll(self, stream: Stream) -> Rolled:
        total, texts = 0, []
        dice: tuple[Die, ...] = ()
        for sign, term in self.terms:
            rolled = term.roll(stream)
            total += sign * rolled.total
            dice += rolled.dice
            texts.append(rolled.working)
        return Rolled(total, dice, self._join(texts))

    def _join(self, texts: list[str]) -> str:
        line = ""
        for (sign, term), text in zip(self.terms, texts, strict=True):
            if sign < 0:
                line += " - " if line else "-"
            elif line:
                line += " + "
            line += _bracketed(term, text)
        return line

    def __str__(self) -> str:
        return self._join([str(term) for _, term in self.terms])


class Product(Dice):
    __slots__ = ("factors",)

    def __init__(self, factors: list[Dice]) -> None:
        self.factors = tuple(factors)

    def total(self, stream: Stream) -> int:
        return prod([factor.total(stream) for factor in self.factors])

    def roll(self, stream: Stream) -> Rolled:
        rolls = [factor.roll(stream) for factor in self.factors]
        return Rolled(
            prod(rolled.total for rolled in rolls),
            tuple(die for rolled in rolls for die in rolled.dice),
            " * ".join(map(_bracketed, self.factors, (rolled.working for rolled in rolls))),
        )

    def __str__(self) -> str:
        return " * ".join(_bracketed(factor, str(factor)) for factor in self.factors)


def _bracketed(part: Dice, text: str) -> str:
    return f"({text})" if isinstance(part, Sum) else text
