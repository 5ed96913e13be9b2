"""Changes that the player makes by hand. Each is a turn in the log, so it can be undone."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from oracle.engine import Concept, Setup
from oracle.engine.registry import system_for
from oracle.errors import Illegal, Invalid
from oracle.solo import cast, places
from oracle.solo.command import Command
from oracle.solo.master import Master
from oracle.solo.records import Record
from oracle.solo.world import PLAN, Clock, Item, Person, Place, Thread, World

M = TypeVar("M", bound=BaseModel)
MAX_IN_HAND = 60
_PARTS: dict[str, type[Any]] = {"place": Place, "item": Item, "thread": Thread, "clock": Clock}
# The fields that a player may set. The rest tie the story together.
EDITABLE = {
    "person": ("name", "sentence", "mannerism", "secret", "secret_known", "want", "attitude", "faction", "notes"),
    "place": ("name", "zones", "features", "senses", "notes"),
    "item": ("name", "use", "notes"),
    "thread": ("name", "progress", "need", "notes"),
    "clock": ("name", "filled", "segments"),
    "record": ("name", "text", "pinned", "keys"),
    "game": ("tension", "own_dice", "house"),
}


def edit(gm: Master, command: Command) -> None:
    """`thing` is the kind, `target` the id (none to add one) and `data` the new values (none to remove it)."""
    kind, key, values = command.thing, command.target, command.data
    if kind == "sheet":
        name = _edit_sheet(gm, key, values)
    elif kind == "records":
        for entry in values.get("entries", []):
            _edit_record(gm, "", entry)
        name = f"{len(values.get('entries', []))} facts"
    elif kind not in EDITABLE:
        raise Invalid(f"{kind!r} cannot be edited. Choose from: sheet, {', '.join(EDITABLE)}.")
    elif unknown := [field for field in values if field not in EDITABLE[kind]]:
        raise Invalid(f"A {kind} has no {unknown[0]!r} to set. You can set: {', '.join(EDITABLE[kind])}.")
    elif kind == "game":
        name = _edit_game(gm, values)
    elif kind == "record":
        name = _edit_record(gm, key, values)
    elif kind == "person":
        name = _edit_person(gm, key, dict(values))
    else:
        name = _edit_part(gm, kind, key, values)
    gm.report |= {"opening": f"{'Edited' if key and values else 'Added' if values else 'Removed'}: {name}."}
    if kind == "game":
        gm.report["opening"] = f"Changed: {name}."


def _changed(model: type[M], old: BaseModel | None, values: dict[str, Any]) -> M:
    try:
        return model.model_validate((old.model_dump() if old else {}) | values)
    except ValidationError as error:
        fault = error.errors()[0]
        raise Invalid(f"{' '.join(map(str, fault['loc']))}: {fault['msg']}.") from error


def _existing(things: dict[str, M], key: str) -> M:
    if key not in things:
        raise Illegal("That is no longer part of the story.")
    return things[key]


def _edit_part(gm: Master, kind: str, key: str, values: dict[str, Any]) -> str:
    world = gm.world
    things: dict[str, Any] = getattr(world, f"{kind}s")
    old = _existing(things, key) if key or not values else None
    if not values:
        if key in (PLAN, world.scene.place) or (isinstance(old, Place) and old.obstacle):
            raise Illegal(f"The story cannot go on without {things[key].name}.")
        name: str = things[key].name
        places.drop_place(world, key) if kind == "place" else things.pop(key)
        gm.records[key] = None
        return name
    new = _changed(_PARTS[kind], old, values)
    if isinstance(new, Clock) and new.filled > new.segments:
        raise Illegal(f"A clock of {new.segments} segments cannot have {new.filled} filled.")
    if not key and len(things) >= MAX_IN_HAND:
        raise Illegal(f"The story can hold {MAX_IN_HAND} {kind}s at once. Remove one first.")
    if isinstance(new, Place) and not key:
        places.put_on_map(gm, new)
    else:
        things[key or gm.new_id(kind)] = new
    return str(new.name)


def _edit_person(gm: Master, key: str, values: dict[str, Any]) -> str:
    world = gm.world
    if not key:
        sheet = cast.add_person(gm, cast.draw_npc(gm, values.get("name", "")))
        cast.enter(gm, sheet)
        key, values = sheet.id, {field: value for field, value in values.items() if field != "name"} or {"notes": ""}
    person, sheet = _existing(world.people, key), gm.game.characters[key]
    if not values:
        threat, villain = world.scene.threat, world.adventure.villain if world.adventure else ""
        if key in (villain, world.hero) or gm.play.fight or (threat and key in threat.foes):
            raise Illegal(f"The story cannot go on without {sheet.name} just now.")
        cast.drop_person(gm, key)
        gm.records[key] = None
        return str(sheet.name)
    old_name, name = sheet.name, str(values.pop("name", "")).strip() or sheet.name
    sheet.concept = _changed(Concept, sheet.concept, {"name": name})
    person = world.people[key] = _changed(Person, person, values)
    person.sentence = person.sentence.replace(old_name, name)
    return name


def _edit_record(gm: Master, key: str, values: dict[str, Any]) -> str:
    old = gm.recall(key) if key else None
    if old is None and (key or not values):
        raise Illegal("There is no such record.")
    if old and not values:
        gm.records[key] = None
        return old.name
    key = key or gm.new_id("fact")
    blank = {} if old else {"id": key, "kind": "fact", "name": str(values.get("text", ""))[:40], "text": ""}
    record = gm.records[key] = _changed(Record, old, blank | values)
    return record.name


def _edit_sheet(gm: Master, key: str, values: dict[str, Any]) -> str:
    old = _existing(gm.game.characters, key)
    sheet = _changed(gm.system.sheet_type, old, values | {"id": key, "side": old.side})
    if faults := gm.system.faults(sheet):
        raise Illegal(f"That sheet would break the rules: {' '.join(faults)}")
    if key == gm.world.hero and not sheet.player:
        raise Illegal("The hero is always yours to run.")
    gm.game.characters[key] = sheet
    return f"{sheet.name}'s sheet"


def _edit_game(gm: Master, values: dict[str, Any]) -> str:
    gm.world.tension = _changed(World, None, {"tension": values.get("tension", gm.world.tension)}).tension
    gm.game.own_dice = bool(values.get("own_dice", gm.game.own_dice))
    if "house" in values:
        gm.game.setup = system_for(_changed(Setup, gm.game.setup, {"house": values["house"]})).setup
    return ", ".join(values).replace("_", " ")
