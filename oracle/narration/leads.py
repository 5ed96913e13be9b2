"""The lead: one sentence that states a turn's outcome, before any narrator adds to it."""

import re

from oracle.narration.claims import claim
from oracle.narration.deeds import Deed, read_deed
from oracle.narration.lines import Teller
from oracle.solo.report import Beat, Report
from oracle.tables import listed

_PLAINER = {"triumph": "success", "disaster": "failure"}
_CLAIMS_A_WOUND = re.compile(r"\b(?:dead|death|die|off|through|heart|throat|half|pieces|unconscious|out|down|and)\b")


def result(report: Report) -> str:
    """The outcome in one of four words: success, failure, tie, or none where nothing was rolled."""
    return _PLAINER.get(report.grade or "", report.grade or "none")


def own_blow(report: Report) -> Beat | None:
    """The hero's hit or miss, which the lead tells."""
    if report.kind != "attack" or report.opening:
        return None
    return next((beat for beat in report.beats if beat.who == "you" and beat.kind in ("hit", "miss")), None)


def lead(report: Report, teller: Teller) -> str:
    if report.opening:
        return teller.keep(report.opening)
    if report.kind == "ask":
        return _answer(report, teller)
    if report.kind == "rest":
        return teller.needed("leads", ["rest none"], place=report.place)
    deed = read_deed(report.typed, report.hero, failed=result(report) == "failure")
    if report.kind == "attack" and (report.grade or own_blow(report)):
        return _attack(report, deed, teller)
    target = report.speaker.name if report.speaker else ""
    if report.grade is None:
        kinds = (
            ["speech"] if deed.words else ["wish"] if deed.kind == "claim" else ["act"] if deed.phrase else ["plain"]
        )
        if kinds == ["act"] and not teller.is_new(f"You {deed.phrase}."):
            kinds = ["again"]
        whens = [f"{kind} none" for kind in kinds]
    else:
        kind = "speech" if deed.words else deed.kind if deed.kind in ("seek", "appeal") else "try"
        kind = kind if deed.words or deed.phrase else "plain"
        whens = [f"{kind} {report.grade}", f"{kind} {result(report)}"]
        if report.grade == "tie":
            whens = ["try tie" if deed.phrase else "plain tie"]
    return teller.needed("leads", list(dict.fromkeys(whens)), deed=deed.phrase, words=deed.words, target=target)


def _attack(report: Report, deed: Deed, teller: Teller) -> str:
    blow, outcome, grade = own_blow(report), result(report), str(report.grade)
    if blow and outcome != (landed := "success" if blow.kind == "hit" else "failure"):
        outcome = grade = landed  # a game may let a tie hit, or armour stop a success
    whens = [f"attack {grade}", f"attack {outcome}"]
    # A hit is only a hit, so the player's own words are used only where they claim no more than that.
    modest = deed.kind == "strike" and not _CLAIMS_A_WOUND.search(deed.phrase) and " " in deed.phrase
    if grade == outcome and modest and not deed.phrase.startswith("attack"):
        whens.insert(0, f"strike {outcome}")
    target = (blow.whom if blow else "") or report.target or "your foe"
    return teller.needed("leads", list(dict.fromkeys(whens)), deed=deed.phrase, target=target)


def _answer(report: Report, teller: Teller) -> str:
    if not report.answer:
        words = listed([f"“{word}”" for word in report.inspiration])
        return teller.needed("leads", ["inspiration none" if words else "plain none"], words=words)
    statement = claim(report.typed, report.answer.startswith("yes"))
    return teller.needed("leads", [f"{'claim' if statement else 'answer'} {report.answer}"], claim=statement)
