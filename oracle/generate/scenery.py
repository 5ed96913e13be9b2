"""The parts of an encounter that need no measuring: its place, its problem, its reward and its hook."""

import re
from collections.abc import Sequence

from oracle.dice import Stream
from oracle.engine import APPROACHES, Approach
from oracle.generate import opponents
from oracle.generate.bands import Band
from oracle.generate.challenges import Challenge, Way
from oracle.generate.encounter import Place
from oracle.generate.npcs import Npc, who
from oracle.generate.opponents import Opponent
from oracle.generate.situations import Kind, Situation, keywords, shared_words
from oracle.generate.vocabulary import at_place, entry, one_of, suits, workshop_table
from oracle.tables import Row, Setting, capital, listed

_TREASURES: dict[Band, int] = {"easy": 1, "medium": 1, "hard": 2, "deadly": 3}
_PLAIN_WAYS: dict[Approach, str] = {
    "force": "meet it head on",
    "agility": "move before it gets worse",
    "reason": "think it through",
    "perception": "look for what has been missed",
}


def draw_place(setting: Setting, asked: Situation, stream: Stream, terrains: str = "", unlike: str = "") -> Place:
    """The place in the brief, or else one from the table in one of the `terrains`."""
    name = asked.where.partition(" ")[2]
    wanted = keywords(name)
    row = setting.roll(
        "places",
        stream,
        lambda r: wanted <= keywords(r.text),
        lambda r: r.text != unlike,
        lambda r: r["terrain"] in (asked.terrain or terrains),
    )
    ground = (
        workshop_table("grounds", setting).prefer(lambda r: r.text == (asked.terrain or row["terrain"])).pick(stream)
    )
    if wanted <= keywords(row.text):
        name = entry(setting, row.text, stream)
        place = Place(name=name, where=at_place(name), terrain=row["terrain"])
    else:
        row, place = Row(name), Place(name=name, where=asked.where, terrain=asked.terrain)
    place.zones, place.features = (
        [entry(setting, item, stream) for item in row.items(column) or ground.items(column)]
        for column in ("zones", "features")
    )
    place.sense = entry(setting, stream.pick(row.items("senses") or [""]), stream)
    return place


def draw_obstacle(setting: Setting, kind: Kind, asked: Situation, terrain: str, stream: Stream) -> Row:
    rows = setting.table("obstacles").prefer(lambda r: suits(r, "kind", kind)).rows
    most = max(shared_words(asked, row) for row in rows)
    if kind == "hazard" and not most:
        perils = workshop_table("perils").rows
        if named := [row for row in perils if keywords(asked.text) & set(row.items("words"))]:
            return stream.pick(named)
    return setting.roll(
        "obstacles",
        stream,
        lambda r: suits(r, "kind", kind),
        lambda r: shared_words(asked, r) == most,
        lambda r: not (asked.who and role_in(r)),
        lambda r: suits(r, "terrain", terrain),
    )


def role_in(row: Row) -> str:
    """Who an obstacle says its person is: "a dismissed servant"."""
    said = re.search(r"\{npc\}, (an? [^,]+),", row.text)
    return said[1] if said else ""


def pose(setting: Setting, row: Row, kind: Kind, npc: Npc | None, stream: Stream) -> Challenge:
    """An obstacle as a challenge whose numbers are still to be set."""

    def say(text: str) -> str:
        name, pronouns = (npc.name, npc.concept.pronouns) if npc else ("a stranger", "they")
        return entry(setting, text, stream, pronouns, npc=name)

    pairs = [item.rpartition(":") for item in row.items("ways")]
    ways = [
        Way(approach=one_of(approach, APPROACHES) or APPROACHES[n % len(APPROACHES)], text=say(text.strip()))
        for n, (approach, _, text) in enumerate(pairs)
    ]
    return Challenge(
        problem=say(row.text),
        aim=say(row["goal"]) or "find a way through",
        ways=ways or [Way(approach=approach, text=text) for approach, text in _PLAIN_WAYS.items()],
        cleared=say(row["cleared"]),
        harmful=kind == "hazard",
    )


def draw_reward(setting: Setting, band: Band, stream: Stream) -> str:
    rows: list[Row] = []
    for _ in range(_TREASURES[band]):
        rows.append(setting.roll("loot", stream, lambda row: row not in rows))
    things = [entry(setting, row.text, stream) for row in rows]
    return listed([f"{thing} ({_use(row)})" for thing, row in zip(things, rows, strict=True)])


def fight_hook(setting: Setting, place: Place, side: Sequence[Opponent], goal: str, stream: Stream) -> str:
    row = workshop_table("openings", setting).prefer(lambda r: suits(r, "nature", side[0].concept.nature)).pick(stream)
    names = {"where": place.where, "zone": place.zones[-1], "goal": goal, "foes": opponents.called(side)}
    return entry(setting, row.text, stream, "it" if opponents.is_lone(side) else "they", **names)


def problem_hook(place: Place, problem: str, npc: Npc | None) -> str:
    if npc and problem.startswith(capital(npc.name)):
        rest = problem[len(npc.name) :]
        is_introduced = "role" not in npc.briefed or rest.startswith((",", "'", "’", " and "))
        problem = npc.name + (rest if is_introduced else f", {who(npc.concept)},{rest}")
    elif problem[1:2].islower() or problem.startswith("A "):
        problem = problem[0].lower() + problem[1:]
    return f"{capital(place.where)}, {problem}"


def _use(row: Row) -> str:
    use = row["approach"].lower()
    return "a remedy" if use == "heal" else f"helps with {use}" if use else "a valuable"
