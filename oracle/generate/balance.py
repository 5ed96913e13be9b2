"""Searching for opponents whom the party beats as often as a band says.

Nothing here knows how strong anyone is. It assumes only that more opponents, or higher levels, are no easier, and
halves its way along such ladders by playing the fights. Every limit is a count, so a seed gives one answer.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Any

from oracle.dice import Stream
from oracle.engine import Sheet, System
from oracle.engine.terms import MAX_LEVEL
from oracle.generate.bands import BANDS, Band, interval
from oracle.generate.opponents import Opponent, equip, muster
from oracle.generate.simulation import Trial

Progress = Callable[[float, str], None]  # the share done, and what is going on
Side = list[Opponent]
_SURE = 1.3  # standard errors by which a sample must miss the band to be dropped early


@dataclass(frozen=True)
class Effort:
    batch: int  # fights between looks at the tally
    sample: int  # fights that a lineup must stand to be accepted
    budget: int  # fights after which no new shape is tried
    enough: int  # fights after which a lineup in the band is taken, though it is long
    rounds: float  # a longer fight is worth trying to better
    inset: float  # standard errors by which a lineup must be inside the band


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
    trial: Trial


class Search:
    def __init__(
        self,
        system: System[Any],
        party: Sequence[Sheet],
        band: Band,
        stream: Stream,
        effort: Effort,
        *,
        breaking_point: int,
        zones: Sequence[str] = (),
        progress: Progress | None = None,
    ) -> None:
        self._system, self._party, self._stream, self._effort = system, party, stream, effort
        self._breaking_point, self._zones, self._progress = breaking_point, zones, progress
        self._level = max(1, min(MAX_LEVEL, round(sum(sheet.level for sheet in party) / len(party))))
        low, high = BANDS[band]
        self._low, self._high = low + self._inset(low), high - self._inset(high)
        self._tried: dict[object, Fit] = {}
        self._fights = 0

    def best(self, shapes: Iterable[Shape]) -> Fit:
        """The first short fight in the band, or else the shortest in it, or else the nearest to it."""
        effort = self._effort
        found: list[Fit] = []
        for shape in shapes:
            if fit := self._fit(shape):
                found.append(fit)
            if found and (self._fights >= effort.enough or min(map(self._dullness, found)) <= effort.rounds):
                break
            if self._fights >= effort.budget:
                break
        if found:
            return min(found, key=self._dullness)
        while (nearest := min(self._tried.values(), key=self._distance)).trial.trials < effort.sample:
            self._play(nearest)
        return nearest

    def _fit(self, shape: Shape) -> Fit | None:
        """Find the number at the party's level. If that steps over the band, shift the levels on either side."""

        def side(count: int, shift: int) -> Side:
            # With a leader and followers, the two take turns to change level, which gives finer steps.
            both = bool(shape.leader and count)
            ahead, behind = (-(-shift // 2), shift // 2) if both else (shift, shift)
            leader = [shape.leader.but(level=self._shifted(ahead))] if shape.leader else []
            rest = [shape.followers.but(count=count, level=self._shifted(behind))] if shape.followers and count else []
            return [*shape.settled, *leader, *rest]

        counts = shape.counts
        fit, edge = self._climb([side(count, 0) for count in counts], len(counts) // 2)
        for index, step in ((edge, -1), (edge - 1, 1)):
            if fit is None and 0 <= index < len(counts):
                sides = {_key(s): s for n in range(2 * MAX_LEVEL) for s in [side(counts[index], step * n)]}
                ladder = list(sides.values())[1:][::step]
                fit, _ = self._climb(ladder, min(1, len(ladder) - 1) if step > 0 else max(0, len(ladder) - 2))
        return fit

    def _climb(self, ladder: list[Side], start: int) -> tuple[Fit | None, int]:
        """A rung in the band, if there is one, and the first rung that is not too easy."""
        low, high, at = 0, len(ladder), start
        while low < high:
            fit = self._judge(ladder[at])
            if self._low <= fit.trial.chance <= self._high:
                return fit, at
            low, high = (at + 1, high) if fit.trial.chance > self._high else (low, at)
            at = (low + high) // 2
        return None, low

    def _judge(self, side: Side) -> Fit:
        """Play until the sample is full, or is plainly outside the band."""
        if (key := _key(side)) not in self._tried:
            side = [equip(self._system, opponent, self._stream) for opponent in side]
            trial = Trial(
                self._system,
                self._party,
                muster(self._system, side),
                self._stream.fork("fights", len(self._tried)),
                breaking_point=self._breaking_point,
                zones=self._zones,
            )
            fit = self._tried[key] = Fit(side, trial)
            while trial.trials < self._effort.sample:
                self._play(fit)
                least, most = interval(trial.wins, trial.trials, _SURE)
                if most < self._low or least > self._high:
                    break
        return self._tried[key]

    def _play(self, fit: Fit) -> None:
        fit.trial.run(self._effort.batch)
        self._fights += self._effort.batch
        if self._progress:
            done = self._fights / (self._fights + self._effort.sample)
            self._progress(done, f"{self._fights} fights played")

    def _shifted(self, shift: int) -> int:
        return max(1, min(MAX_LEVEL, self._level + shift))

    def _inset(self, edge: float) -> float:
        return self._effort.inset * sqrt(edge * (1 - edge) / self._effort.sample)

    def _distance(self, fit: Fit) -> float:
        return max(self._low - fit.trial.chance, fit.trial.chance - self._high)

    def _dullness(self, fit: Fit) -> float:
        return fit.trial.forecast().mean_rounds


def _key(side: Side) -> object:
    return tuple((opponent.name, opponent.rank, opponent.level, opponent.count) for opponent in side)
