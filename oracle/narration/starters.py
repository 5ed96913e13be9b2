"""First words for the model's first sentence. They turn a small model towards the world and away from the hero."""

import re

from oracle.dice import Stream
from oracle.narration.claims import claim
from oracle.narration.deeds import deed_of
from oracle.narration.leads import result
from oracle.narration.lines import lines
from oracle.solo.report import Report
from oracle.tables import capital, fill

_THING = re.compile(
    r"\bthe ((?:[a-z-]+ )??[a-z-]+)(?=$|,| (?:is|are|was|has|does|did|for|to|on|in|into|with|from|at|as|and|that|until"
    r"|by|off|over|out|up|down|open|shut|aside|away|apart|behind|before|under|through|\w+ly)\b)"
)


def starters(report: Report, stream: Stream) -> list[str]:
    outcome = result(report)
    if report.speaker:
        when = f"reply {'none' if outcome == 'tie' else outcome}"
    elif report.foes and not report.new_scene:
        when = "fight"
    elif report.answer.startswith("no") or (outcome == "failure" and deed_of(report).kind == "seek"):
        when = "blank"
    else:
        when = outcome if outcome in ("success", "failure") else "other"
    names = {
        "name": report.speaker.name if report.speaker else "",
        "foe": report.target if report.target in report.foes else next(iter(report.foes), ""),
        "thing": _thing(report),
    }
    fitting = [line for line in stream.shuffled(lines("starters")[when]) if all(names[slot] for slot in line.slots)]
    fitting.sort(key=lambda line: "thing" not in line.slots)
    return [capital(fill(line.text, (report.speaker or report.hero).pronouns, **names)) for line in fitting]


def _thing(report: Report) -> str:
    """ "the lock" in "I pick the lock" or "Is the lock old?"."""
    if report.kind == "attack" or report.new_scene:
        return ""
    about = claim(report.typed, True) if report.answer else deed_of(report).phrase
    found = _THING.search(about)
    return f"the {found[1]}" if found else ""
