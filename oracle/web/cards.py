"""Rolls, sheets and turns as HTML, for any game and any page."""

from oracle.campaign import Turn
from oracle.engine import SUCCESSES, Die, Event, Happening, Meter, Roll, SheetView, Throw
from oracle.tables import capital
from oracle.web.markup import Content, Html, join, tag

_SHAPES = (4, 6, 8, 10, 12, 20)
_MOST_PIPS = 12


def signed(number: int) -> str:
    return f"{'−' if number < 0 else '+'} {abs(number)}"


def die(shown: Die) -> Html:
    shape = "playing-card" if shown.card else f"d{shown.sides}" if shown.sides in _SHAPES else "round"
    kind = "card" if shown.card else f"d{shown.sides}"
    said = f"{kind}: {shown.face}{'' if shown.kept else ', dropped'}"
    face = tag(f"span.die.{shape}", shown.face)
    return tag(
        f"span.thrown.{'' if shown.kept else 'dropped'}",
        face,
        tag("small", kind),
        role="img",
        aria_label=said,
        title=said,
    )


def _throw(throw: Throw) -> Html:
    bonuses = [tag("span.bonus", signed(amount), tag("small", name)) for name, amount in throw.bonuses if amount]
    bare = not bonuses and [shown.face for shown in throw.dice] == [throw.total]
    return join(map(die, throw.dice), bonuses, None if bare else tag("span.total", "= ", tag("b", throw.total)))


def roll_card(roll: Roll, *, so_far: bool = False) -> Html:
    good = roll.grade in SUCCESSES
    tone, mark = ("", "") if not roll.grade else ("good", "✓ ") if good else ("even", "= ")
    if roll.grade in ("failure", "disaster"):
        tone, mark = "bad", "✗ "
    against: Content = None
    if roll.against:
        against = tag("span.sum", tag("i", f"against {roll.against.name}"), _throw(roll.against))
    elif roll.target is not None:
        against = tag("span.against", tag("i", "against "), tag("b", roll.target))
    verdict = roll.verdict and tag("span.verdict", mark, capital(roll.verdict), " so far" * so_far)
    return tag(
        f"div.roll.{tone}",
        tag("div.roll-head", tag("b", capital(roll.throw.name)), " · ", roll.label),
        tag("div.sum", _throw(roll.throw), against, verdict),
    )


def rolls_of(events: list[Event]) -> Html:
    cards = [roll_card(event) for event in events if isinstance(event, Roll)]
    return tag("div.rolls", cards) if cards else Html()


def log_of(events: list[Event]) -> Html:
    lines = [event.text for event in events if isinstance(event, Happening) and event.kind != "story" and event.text]
    return tag("p.log", " ".join(lines)) if lines else Html()


def scene_heading(number: int, place: str) -> Html:
    return tag("h3.scene", tag("small", f"Scene {number}"), capital(place))


def turn_html(turn: Turn, prose: Content = None, heading: Content = None) -> Html:
    """A turn as the story shows it. `prose` stands in for its saved narration; `heading` follows the typed line."""
    report = turn.report
    if report.quiet:
        return join(tag("p.aside", turn.lead), log_of(turn.events))
    told = tag("span.narration", turn.narration.text if prose is None else prose)
    before = join(report.typed and tag("p.typed", report.typed), heading, rolls_of(turn.events))
    after = join(
        tag("p.prose", tag("span.lead", turn.lead), " ", told),
        tag("p.facts", " ".join(report.facts)) if report.facts else None,
        log_of(turn.events),
    )
    return join(before, after)


def bar(share: float, label: str) -> Html:
    filled = tag("span", style=f"width:{max(0, min(100, round(share * 100)))}%")
    return tag(f"span.bar.{'low' if share <= 0.34 else ''}", filled, role="img", aria_label=label)


def pips(now: int, most: int, kind: str = "") -> Html:
    marks = (tag(f"i.{'on' if number < now else ''}") for number in range(max(now, most)))
    return tag(f"span.pips.{kind}", marks, role="img", aria_label=f"{now} of {most}")


def meter(shown: Meter) -> Html:
    if shown.die:
        # The die itself shrinks, inside the outline of what it was.
        size = 0.55 + 0.45 * shown.now / max(shown.most, shown.now, 1)
        face = tag(f"span.die.d{shown.now}", shown.now, style=f"scale:{size:.2f}") if shown.now else None
        gauge = tag("span.resource", tag(f"span.die.ghost.d{shown.most}"), face, aria_hidden="true")
        value = (f"d{shown.now}" if shown.now else "spent") + (f" of d{shown.most}" if shown.now < shown.most else "")
    else:
        value = f"{shown.now} / {shown.most}"
        few = max(shown.now, shown.most) <= _MOST_PIPS
        gauge = pips(shown.now, shown.most) if few else bar(shown.now / max(shown.most, 1), value)
    return tag("div.meter", tag("span", shown.label), gauge, tag("b", value))


def sheet_card(name: str, view: SheetView, *, brief: bool = False) -> Html:
    """`brief` leaves out all but the headline and the meters."""
    head = join(name and tag("h4", capital(name)), tag("p.headline", view.headline), map(meter, view.meters))
    return tag("div.sheet", head, None if brief else sheet_details(view))


def sheet_details(view: SheetView, *, lists: bool = True) -> Html:
    stats = tag("dl.stats", (tag("div", tag("dt", label), tag("dd", value)) for label, value in view.stats.items()))
    listed = (
        join(tag("h5", label), tag("ul", (tag("li", entry) for entry in entries)))
        for label, entries in view.tags.items()
        if entries
    )
    return join(stats, listed if lists else None)
