"""Seeded chance that is the same on every Python and every machine."""

import os
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")
_SPAN = 1 << 64
_new_hash = blake2b(digest_size=8).copy  # quicker than passing the size on every draw
_as_number = int.from_bytes  # big-endian


def new_seed() -> int:
    """A fresh seed, short enough to type."""
    return int.from_bytes(os.urandom(4), "big")


class Stream:
    """Draw number n is the 64-bit BLAKE2b hash of `seed/label/.../n`, so streams never disturb each other."""

    __slots__ = ("_drawn", "_prefix")

    def __init__(self, seed: int | str, *labels: int | str) -> None:
        self._prefix = "".join(f"{part}/" for part in (seed, *labels)).encode()
        self._drawn = 0

    def fork(self, *labels: int | str) -> "Stream":
        """An independent stream. It depends on the labels alone, not on what this one has drawn."""
        return Stream(self._prefix[:-1].decode(), *labels)

    def below(self, bound: int) -> int:
        """0 to `bound` - 1, each exactly as likely."""
        if not 0 < bound <= _SPAN:
            raise ValueError(f"cannot draw from {bound} values")
        while True:
            hashed = _new_hash()
            hashed.update(b"%b%d" % (self._prefix, self._drawn))
            self._drawn += 1
            value = _as_number(hashed.digest())
            if value < _SPAN - bound or value < _SPAN - _SPAN % bound:  # the first test spares a long division
                return value % bound

    def roll(self, sides: int) -> int:
        return self.below(sides) + 1

    def percent(self, chance: int) -> bool:
        """True `chance` times in a hundred."""
        return self.below(100) < chance

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def weighted(self, options: Sequence[T], weights: Sequence[int]) -> T:
        mark = self.below(sum(weights))
        for option, weight in zip(options, weights, strict=True):
            mark -= weight
            if mark < 0:
                return option
        raise AssertionError("the mark is below the sum of the weights")

    def sample(self, options: Iterable[T], count: int) -> list[T]:
        """Up to `count` different options, in random order."""
        rest = list(options)
        return [rest.pop(self.below(len(rest))) for _ in range(min(count, len(rest)))]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        return self.sample(options, len(options))
