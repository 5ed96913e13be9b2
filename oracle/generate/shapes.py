"""The shapes that a fight might take: who leads, who follows and how many, likeliest first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from oracle.dice import Stream
from oracle.engine import Rank
from oracle.generate.balance import Shape
from oracle.generate.bands import Band
from oracle.generate.opponents import FOE_RANKS, MAX_FOES, Opponent, from_row
from oracle.generate.vocabulary import suits
from oracle.tables import Row, Setting

# A leader's rank, the followers' rank, and the least strength of party that the pairing is worth trying against.
_PAIRINGS: tuple[tuple[Rank | None, Rank, float], ...] = (
    (None, "minion", 0),
    (None, "regular", 0.6),
    ("regular", "minion", 0.8),
    ("major", "minion", 1.2),
    (None, "major", 1.0),
    ("major", "regular", 1.8),
)
_STRENGTH: dict[Band, float] = {"easy": 0.5, "medium": 0.8, "hard": 1.0, "deadly": 1.2}
_PASSES = 3


def any_shapes(setting: Setting, stream: Stream, terrain: str, band: Band, heroes: float, most: int) -> Iterator[Shape]:
    """Opponents from the table, at most `most` of them. `heroes` counts a hurt hero as less than one."""
    pairings = [pairing for pairing in _PAIRINGS if pairing[2] <= heroes * _STRENGTH[band]]
    for _ in range(_PASSES):
        for lead, follow, _least in stream.shuffled(pairings):
            first = _draw(setting, stream, terrain, lead or follow)
            followers = followers_of(setting, stream, terrain, [first], follow) if lead else None
            if followers:
                yield Shape(followers, range(most), leader=first)
            else:
                yield Shape(first, range(1, most + 1))
        pairings = list(_PAIRINGS)


def named_shapes(opponent: Opponent, counts: range, most: int) -> Iterator[Shape]:
    """Only this kind, at its own rank if that will do."""
    counts = range(counts.start, max(counts.start + 1, min(counts.stop, most + 1)))
    for rank in _ranks_from(opponent.rank):
        yield Shape(opponent.but(rank=rank), counts)


def briefed_shapes(
    setting: Setting, stream: Stream, terrain: str, named: Sequence[tuple[Opponent, range]], most: int
) -> Iterator[Shape]:
    """The one or two kinds that a brief names, in the numbers that it gives. One alone may be given help."""
    (first, numbers), (last, counts) = (by_number := sorted(named, key=lambda pair: pair[1].stop))[0], by_number[-1]
    if first.name != last.name:
        leader = first.but(count=min(numbers.start, MAX_FOES // 2))
        room = MAX_FOES - leader.count
        for rank in _ranks_from(first.rank):
            for shape in named_shapes(last, range(min(counts.start, room), counts.stop), min(most, room)):
                yield replace(shape, leader=leader.but(rank=rank))
    elif counts.stop == 2:
        yield from led_shapes(setting, stream, terrain, last, most)
    else:
        yield from named_shapes(last, counts, MAX_FOES)


def led_shapes(setting: Setting, stream: Stream, terrain: str, leader: Opponent, most: int) -> Iterator[Shape]:
    """This leader, with whatever help it takes."""
    for rank in _ranks_from(leader.rank):
        for follow in FOE_RANKS[:2]:
            followers = followers_of(setting, stream, terrain, [leader], follow)
            yield Shape(followers, range(most if followers else 1), leader=leader.but(rank=rank))


def shapes_around(
    setting: Setting, stream: Stream, terrain: str, settled: Sequence[Opponent], most: int
) -> Iterator[Shape]:
    """These opponents just as they are, with whatever help it takes."""
    room = max(0, most - sum(opponent.count for opponent in settled))
    for _ in range(_PASSES):
        for rank in [*stream.shuffled(FOE_RANKS[:2]), FOE_RANKS[2]]:
            followers = followers_of(setting, stream, terrain, settled, rank, strangers=True)
            yield Shape(followers, range(room + 1 if followers else 1), settled=tuple(settled))


def followers_of(
    setting: Setting, stream: Stream, terrain: str, others: Sequence[Opponent], rank: Rank, *, strangers: bool = False
) -> Opponent | None:
    """Another kind that would fight beside the `others`: of their kin, where the table says who is."""
    chief, names = others[0], [other.name for other in others]

    def belongs(row: Row) -> bool:
        if chief.kin:
            return any(kin in chief.kin for kin in row.items("kin"))
        return suits(row, "nature", chief.concept.nature)

    row = setting.roll(
        "opponents",
        stream,
        lambda r: r.text not in names,
        belongs,
        lambda r: suits(r, "rank", rank),
        lambda r: suits(r, "terrain", terrain),
    )
    if row.text in names or not (strangers or (belongs(row) and suits(row, "rank", rank))):
        return None
    return from_row(setting, row, stream).but(rank=rank)


def _draw(setting: Setting, stream: Stream, terrain: str, rank: Rank) -> Opponent:
    row = setting.roll(
        "opponents",
        stream,
        lambda r: suits(r, "rank", rank),
        lambda r: suits(r, "terrain", terrain),
    )
    return from_row(setting, row, stream).but(rank=rank)


def _ranks_from(rank: Rank) -> list[Rank]:
    own = FOE_RANKS.index(rank)
    return sorted(FOE_RANKS, key=lambda other: abs(FOE_RANKS.index(other) - own))
