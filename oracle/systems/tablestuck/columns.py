"""Two columns a side: who stands where, and who can be struck."""

from oracle.engine import Fight
from oracle.systems.tablestuck.house import House
from oracle.systems.tablestuck.sheet import Character, Game, weapon

ZONES = ["your back column", "your front column", "their front column", "their back column"]
_FRONT = (1, 2)


def place(fight: Fight, who: Character, front: bool) -> None:
    fight.positions[who.id] = (2 if front else 3) if who.side == "foes" else (1 if front else 0)


def in_front(play: Game, who: Character) -> bool:
    assert play.fight is not None
    return play.fight.positions[who.id] in _FRONT


def screened(play: Game, who: Character) -> bool:
    """In the back column, with an ally standing in front."""
    return not in_front(play, who) and any(in_front(play, ally) for ally in play.standing(who.side))


def in_reach(house: House, play: Game, who: Character, enemies: list[Character]) -> list[Character]:
    """Melee strikes the next column, reach one further, and ranged anywhere. An empty front column does not count."""
    reach = weapon(house, who).range
    if reach == "ranged":
        return enemies
    columns = (2 if reach == "reach" else 1) - screened(play, who)
    if columns == 1:
        return [enemy for enemy in enemies if in_front(play, enemy)] or enemies
    return enemies if columns else []


def arrange(play: Game, who: Character, partner: Character | None) -> None:
    fight = play.fight
    assert fight is not None
    who.strife.used.append("arrange")
    for mover in (who, partner) if partner else (who,):
        front = not in_front(play, mover)
        place(fight, mover, front)
        column = f"the {'front' if front else 'back'} column"
        play.tell("moved", mover, f"{mover.name} moves to {column}.", what=column)
