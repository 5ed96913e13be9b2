"""A setting's `setting.toml`."""

import re
import tomllib
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from oracle.errors import Invalid
from oracle.tables.columns import APPROACHES
from oracle.tables.text import fault, slug

_KEYS: dict[str, tuple[type, str]] = {
    "name": (str, "text in quotes"),
    "blurb": (str, "text in quotes"),
    "like": (str, "a setting's name in quotes"),
    "magic": (bool, "true or false"),
    "common": (bool, "true or false"),
    "abilities": (list, 'a list such as ["Brawn", "Diving", "Lore", "Charm"]'),
    "locales": (list, 'a list such as ["pt_PT"]'),
    "approaches": (dict, "a section headed [approaches]"),
}
# What the name of an ability suggests that it is for.
_HINTS = {
    "force": "str|brawn|might|muscle|power|force|combat|fight|iron|body|melee",
    "agility": "dex|agil|speed|quick|reflex|finesse|stealth|grace|edge|sneak|pilot",
    "endurance": "const|endur|stamina|tough|grit|vig|resil|health|will|surviv|nerve",
    "reason": "int(?!im|u)|lore|reason|mind|know|logic|smart|brain|tech|science|learn|wit",
    "perception": "wis|perce|aware|sense|notice|insight|instinct|intuit|focus|watch",
    "presence": "char|presence|heart|talk|social|persua|sway|diplom|style|lead|intim",
}


def read_about(text: str, file: str) -> dict[str, Any]:
    """The checked keys of the file, with `approaches` made whole."""

    def wrong(key: str, cause: str) -> Invalid:
        return fault(file, key_line(text, key), cause)

    try:
        about = {key.lower(): value for key, value in tomllib.loads(text).items()}
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        cause = str(error).split(" (at ")[0]
        raise fault(
            file, int(line[1]) if line else text.strip().count("\n") + 1, f"not valid TOML: {cause}."
        ) from error
    for key, value in about.items():
        if key not in _KEYS:
            raise wrong(key, f"{key!r} is not a key. Choose from: {', '.join(_KEYS)}.")
        kind, shape = _KEYS[key]
        if not isinstance(value, kind) or (isinstance(value, list) and not all(isinstance(v, str) for v in value)):
            raise wrong(key, f"{key} must be {shape}.")
    if "abilities" not in about:
        raise fault(file, 1, f"abilities is missing. It goes above any [section], as {_KEYS['abilities'][1]}.")
    abilities = about["abilities"] = [ability.strip() for ability in about["abilities"]]
    if not 4 <= len(abilities) <= 8:
        raise wrong("abilities", f"a setting has 4 to 8 abilities, and this has {len(abilities)}.")
    by_slug = {slug(ability): ability for ability in abilities}
    if "" in by_slug or len(by_slug) < len(abilities):
        raise wrong("abilities", "each ability needs a name of its own.")
    about["locales"] = [re.sub(r"[-_](\w+)", lambda m: f"_{m[1].upper()}", x.lower()) for x in about.get("locales", [])]
    for locale in about["locales"]:
        if not _has_names(locale):
            raise wrong("locales", f"Faker has no names for the locale {locale!r}. Try the like of en_GB or pt_PT.")
    chosen = {}
    for approach, ability in about.get("approaches", {}).items():
        if approach.lower() not in APPROACHES:
            raise wrong(approach, f"{approach!r} is not an approach. Choose from: {', '.join(APPROACHES)}.")
        if slug(str(ability)) not in by_slug:
            raise wrong(approach, f"{ability!r} is not one of the abilities: {', '.join(abilities)}.")
        chosen[approach.lower()] = by_slug[slug(str(ability))]
    if not about.get("name", "").strip():
        about.pop("name", None)
    return about | {"approaches": _approaches(abilities, chosen)}


def key_line(text: str, key: str) -> int:
    found = re.search(rf"^[ \t\[\"']*{re.escape(key)}\b", text, re.M | re.I)
    return text.count("\n", 0, found.start()) + 1 if found else 1


def _has_names(locale: str) -> bool:
    """Looks for the provider's folder, because importing Faker takes longer than loading a setting."""
    spec = find_spec("faker")
    people = Path(spec.origin or "" if spec else "").parent / "providers" / "person"
    return bool(re.fullmatch(r"[a-z]{2,3}(_[A-Z]{2})?", locale)) and (people / locale).is_dir()


def _approaches(abilities: list[str], chosen: dict[str, str]) -> dict[str, str]:
    """Fill the gaps by what the names suggest, and then with whichever ability has least to do."""
    for approach in APPROACHES:
        if suggested := [ability for ability in abilities if re.match(_HINTS[approach], ability, re.I)]:
            chosen.setdefault(approach, suggested[0])
    for approach in APPROACHES:
        chosen.setdefault(approach, min(abilities, key=list(chosen.values()).count))
    return {approach: chosen[approach] for approach in APPROACHES}
