"""Searching for opponents whom the party beats as often as a band says.

Nothing here knows how strong anyone is. It assumes only that more opponents, or higher levels, are no easier.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from oracle.dice import Stream
from oracle.engine import Sheet, System
from oracle.engine.terms import MAX_LEVEL
from oracle.generate.opponents import Opponent, equip, muster
from oracle.generate.sampling import Sampler
from oracle.generate.simulation import Fights

Side = list[Opponent]


@dataclass(frozen=True)
class Shape:
    """Opponents who are settled, one who leads at any level, and followers at any level and in any of `counts`."""

    followers: Opponent | None
    counts: range = range(1)
    leader: Opponent | None = None
    settled: tuple[Opponent, ...] = ()


@dataclass(frozen=True)
class Fit:
    opponents: Side
    fights: Fights

    @property
    def rounds(self) -> float:
        return self.fights.forecast().mean_rounds


class Search:
    def __init__(
        self,
        system: System[Any],
        party: Sequence[Sheet],
        sampler: Sampler,
        stream: Stream,
        *,
        breaking_point: int,
        zones: Sequence[str] = (),
    ) -> None:
        self._system, self._party, self._sampler, self._stream = system, party, sampler, stream
        self._breaking_point, self._zones = breaking_point, zones
        self._level = round(sum(sheet.level for sheet in party) / len(party))
        self._tried: dict[object, Fit] = {}

    def best(self, shapes: Iterable[Shape]) -> Fit:
        """The first short fight in the band, or else the shortest in it, or else the nearest to it."""
        sampler, effort = self._sampler, self._sampler.effort
        found: list[Fit] = []
        for shape in shapes:
            if side := self._fit(shape):
                found.append(self._match(side))
            short = any(fit.rounds <= effort.rounds for fit in found)
            if short or sampler.spent >= (effort.enough if found else effort.budget):
                break
        if found:
            return min(found, key=lambda fit: fit.rounds)
        return sampler.nearest(list(self._tried.values()), lambda fit: fit.fights)

    def _fit(self, shape: Shape) -> Side | None:
        """Find the number at the party's level. If that steps over the band, shift the levels on either side of it."""
        counts = shape.counts
        found, edge = self._climb([self._side(shape, count, 0) for count in counts], len(counts) // 2)
        for index, step in ((edge, -1), (edge - 1, 1)):
            if found is None and 0 <= index < len(counts):
                sides = (self._side(shape, counts[index], step * shift) for shift in range(2 * MAX_LEVEL))
                ladder = list({_key(side): side for side in sides}.values())[1:][::step]
                # A number that was too easy or too hard throughout is likely to need the furthest shift.
                near = min(1, len(ladder) - 1) if 0 < edge < len(counts) else len(ladder) // 2
                found, _ = self._climb(ladder, near if step > 0 else len(ladder) - 1 - near)
        return found

    def _side(self, shape: Shape, count: int, shift: int) -> Side:
        """A leader and followers take turns to change level, which gives finer steps."""
        ahead, behind = (-(-shift // 2), shift // 2) if shape.leader and count else (shift, shift)
        side = list(shape.settled)
        for opponent, number, by in (
            (shape.leader, shape.leader.count if shape.leader else 0, ahead),
            (shape.followers, count, behind),
        ):
            if opponent and number:
                side.append(opponent.but(count=number, level=max(1, min(MAX_LEVEL, self._level + by))))
        return side

    def _climb(self, ladder: list[Side], start: int) -> tuple[Side | None, int]:
        return self._sampler.climb(ladder, start, lambda side: self._match(side).fights)

    def _match(self, side: Side) -> Fit:
        if (key := _key(side)) not in self._tried:
            side = [equip(self._system, opponent, self._stream) for opponent in side]
            fights = Fights(
                self._system,
                self._party,
                muster(self._system, side),
                self._stream.fork("fights", len(self._tried)),
                breaking_point=self._breaking_point,
                zones=self._zones,
            )
            self._tried[key] = Fit(side, fights)
        return self._tried[key]


def _key(side: Side) -> object:
    return tuple((opponent.name, opponent.rank, opponent.level, opponent.count) for opponent in side)
