"""The villain's clock."""

from oracle.solo.master import Master
from oracle.solo.world import PLAN

TIGHT = 3  # with this few segments left, a detour is not worth it


def tick(gm: Master, segments: int = 1) -> None:
    """The plan advances, and shows it in an omen at each fifth of the way."""
    plot, clock = gm.world.plot, gm.world.clocks.get(PLAN)
    if plot is None or clock is None or gm.world.in_finale or clock.filled >= clock.segments:
        return
    clock.filled = min(clock.segments, clock.filled + segments)
    gm.note(f"{clock.name}: {clock.filled} of {clock.segments}.")
    due = min(len(plot.omens), clock.filled * (len(plot.omens) + 1) // clock.segments)
    if plot.omens_seen < due:
        gm.fact(f"{gm.phrase('omen')} {plot.omens[plot.omens_seen]}")
        plot.omens_seen += 1


def idle(gm: Master, hours: int) -> None:
    """Rest and healing give the villain time: a segment for each night, or for each three lesser pauses."""
    if gm.world.plot:
        segments, gm.world.idled = divmod(gm.world.idled + hours, 3)
        if segments:
            gm.say("idled")
            tick(gm, segments)


def time_left(gm: Master) -> int:
    clock = gm.world.clocks.get(PLAN)
    return clock.segments - clock.filled if clock else 1
