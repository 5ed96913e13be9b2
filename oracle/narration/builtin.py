"""The built-in narrator: a few sentences from tables, about the scene's own people and things."""

import re
from collections.abc import Callable, Sequence

from oracle.dice import Stream
from oracle.narration.leads import lead, own_blow, result
from oracle.narration.lines import Teller, lines
from oracle.solo.report import Beat, Figure, Report
from oracle.tables import listed

MAX_BEATS = 3
_TURNING_POINTS = ("dead", "down", "fled", "yielded", "lasting")


def tell(report: Report, stream: Stream, recent: Sequence[str]) -> tuple[str, str]:
    """The lead, which states the outcome, and prose to follow it, which may be empty.

    No sentence in `recent`, the text of the last fifty turns with the oldest first, is used again.
    """
    if report.quiet:
        return report.opening, ""
    teller = Teller(stream, recent)
    first = lead(report, teller)
    if report.introduction:
        return first, report.introduction
    return first, " ".join(sentence for sentence in _prose(report, teller) if sentence)


def tell_beats(report: Report, teller: Teller) -> list[str]:
    """What happened beyond the lead. Like beats share a sentence; in a crowded round, misses and moves go untold."""
    blow = own_blow(report)
    beats = [beat for beat in report.beats if beat != blow and beat.kind in lines("beats")]
    landed = {(beat.who, beat.whom) for beat in report.beats if beat.kind == "hit"}
    groups: dict[tuple[str, str, str], list[str]] = {}
    for beat in beats:
        if beat.kind == "miss" and (beat.who, beat.whom) in landed:
            continue
        doers = groups.setdefault((beat.kind, beat.whom if beat.kind in ("hit", "miss") else "", _what(beat)), [])
        if beat.who not in doers:
            doers.append(beat.who)
    by_weight = sorted(
        groups, key=lambda key: (key[0] not in _TURNING_POINTS, key[0] in ("miss", "moved"), key[1] != "you")
    )
    told = by_weight[: max(MAX_BEATS, sum(key[0] in _TURNING_POINTS for key in groups))]
    sentences = []
    for (kind, whom, what), doers in groups.items():
        if (kind, whom, what) in told:
            number = "they" if len(doers) > 1 or doers == ["you"] else "it"
            sentences.append(teller.needed("beats", [kind], number, who=listed(doers), whom=whom, what=what))
    return [sentence for sentence in sentences if sentence]


def _what(beat: Beat) -> str:
    return beat.what.rstrip(".") if beat.kind in ("moved", "lasting", "cured") else ""


def _prose(report: Report, teller: Teller) -> list[str]:
    told = tell_beats(report, teller)
    outcome = result(report)
    if report.new_scene:
        return [*told, *_arrival(report, teller)][: max(3, len(told))]
    if report.speaker:
        return [*_reply(report.speaker, outcome, teller), *told]
    if report.foes or report.kind == "attack":
        if len(told) < 2 and report.foes and (not told or teller.stream.percent(40)):
            mood = _feature(report, "fight", teller) if teller.stream.percent(40) else ""
            told.append(mood or teller.fresh("colour", "fight none", foes=listed(report.foes)))
        return told
    if report.kind in ("rest", "ask"):
        feeling = (
            teller.fresh("colour", f"{report.kind} none") if report.kind == "rest" or teller.stream.percent(50) else ""
        )
        return [feeling, *told] if feeling and report.kind == "ask" else [feeling, *told, _sense(report, teller)]
    feeling = teller.fresh("colour", f"{report.approach} {outcome}") or teller.fresh("colour", f"any {outcome}")
    if told or (feeling and teller.stream.percent(25)):
        return [feeling, *told]
    return [feeling, _surroundings(report, outcome, teller)]


def _arrival(report: Report, teller: Teller) -> list[str]:
    sentences = [_sense(report, teller), _feature(report, "arrival", teller) or _sense(report, teller)]
    if report.people and not report.foes:
        person = report.people[0]
        habit = _trait(person, "mannerism", teller) if teller.stream.percent(50) else ""
        sentences.append(habit or _about(person, f"{_warmth(person)} arrival", teller))
    return [sentence for sentence in sentences if sentence]


def _reply(speaker: Figure, outcome: str, teller: Teller) -> list[str]:
    outcome = "none" if outcome == "tie" else outcome
    answer = _about(speaker, f"{speaker.attitude} {outcome}", teller) or _about(speaker, f"neutral {outcome}", teller)
    traits = ("flaw", "mannerism") if outcome == "failure" else ("motivation", "mannerism")
    return [answer, next((found for trait in traits if (found := _trait(speaker, trait, teller))), "")]


def _surroundings(report: Report, outcome: str, teller: Teller) -> str:
    """One sentence from the scene: whichever kind comes up first and has something new to say."""
    stream = teller.stream

    def onlooker() -> str:
        person = stream.pick(report.people) if report.people else None
        if person is None or person.name == report.target or not teller.is_rested(f"{person.name} "):
            return ""
        return _about(person, f"{_warmth(person)} {outcome}", teller) or _trait(person, "mannerism", teller)

    def goal() -> str:
        # After a success the goal may have been reached, which only the facts can say.
        due = outcome != "success" and teller.is_rested(report.goal)
        return teller.fresh("colour", f"goal {outcome}", goal=report.goal) if due else ""

    sources: list[Callable[[], str]] = [
        lambda: _sense(report, teller),
        lambda: _feature(report, "none", teller),
        onlooker,
        goal,
    ]
    found = next((sentence for source in stream.shuffled(sources) if (sentence := source())), "")
    return found or (teller.fresh("colour", "place none", place=report.place) if stream.percent(50) else "")


def _sense(report: Report, teller: Teller) -> str:
    unsaid = [sense for sense in report.senses if teller.is_new(sense)]
    return teller.keep(teller.stream.pick(unsaid)) if unsaid else ""


def _feature(report: Report, when: str, teller: Teller) -> str:
    named = []
    for feature in teller.stream.shuffled(report.features):
        noun = re.sub(r"^(?:an?|the) ", "", feature)
        if teller.is_rested(noun):
            named.append(feature if teller.is_new(noun) else f"the {noun}")
    return teller.fresh("colour", f"feature {when}", **dict(zip(("feature", "other"), named, strict=False)))


def _warmth(person: Figure) -> str:
    return "cold" if person.attitude in ("hostile", "wary") else "warm"


def _about(person: Figure, when: str, teller: Teller, **names: str) -> str:
    return teller.fresh("people", when, person.pronouns, name=person.name, **names)


def _trait(person: Figure, trait: str, teller: Teller) -> str:
    phrase: str = getattr(person, trait)
    return _about(person, f"{trait} none", teller, **{trait: phrase}) if teller.is_new(phrase) else ""
