"""Our advancement: points that raise a die by one size."""

from oracle.engine import Action, PickOne
from oracle.systems.indivisible.house import House
from oracle.systems.indivisible.sheet import IDDHI, SIZES, Character, full_health, weapon_skill


def price(house: House, name: str) -> int:
    return house.skill_cost if name in house.skills else house.characteristic_cost


def next_size(who: Character, name: str) -> int:
    return max(SIZES[0], who.die(name) + 2)


def offers(house: House, who: Character) -> list[Action]:
    options = {
        name: f"{name} d{next_size(who, name)} (costs {price(house, name)})"
        for name in (*who.characteristics, IDDHI, *house.skills)
        if who.die(name) < SIZES[-1] and price(house, name) <= who.points
    }
    if not options:
        return []
    choice = PickOne("raise", "Raise", options, wanted(house, who) or next(iter(options)))
    return [Action("advance", f"Train ({who.points} to spend)", "advance", [choice], "Raise a die by one size.")]


def train(house: House, who: Character, name: str) -> None:
    who.points -= price(house, name)
    if name == IDDHI:
        who.iddhi = next_size(who, name)
    else:
        (who.skills if name in house.skills else who.characteristics)[name] = next_size(who, name)


def refit(house: House, who: Character) -> None:
    """Bring health into step with the level and the dice, keeping the damage taken."""
    most = full_health(house, who)
    if who.health:
        who.health += most - who.most_health
    who.most_health = most


def wanted(house: House, who: Character) -> str | None:
    """The smallest of the dice that the character leans on, saving up if need be; once those are d12, any other."""
    core = [weapon_skill(house, who), who.strongest, *list(who.skills)[:1], "Vital", "Agility"]
    if who.rank == "minion":
        core = core[:2]  # they stay easy to hit
    for names in ([*core, IDDHI] if who.iddhi else core, [*who.characteristics, *who.skills]):
        # Attack runs a size ahead of guard, or fights between veterans would be all misses.
        lead = dict.fromkeys(core[:2], 2)
        if growing := [name for name in names if who.die(name) < SIZES[-1]]:
            name = min(growing, key=lambda name: who.die(name) - lead.get(name, 0))
            return name if price(house, name) <= who.points else None
    return None
