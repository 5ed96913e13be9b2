"""A roll in plain words."""

from oracle.engine import Die, Event, Happening, Roll, Throw
from oracle.tables import capital


def _die(die: Die) -> str:
    text = f"card {die.face}" if die.card else f"d{die.sides}={die.face}"
    return text if die.kept else f"({text})"


def working(throw: Throw) -> str:
    """As in "d20=14 +3 Dexterity = 17". Dropped dice are in brackets."""
    bonuses = [f"{amount:+} {name}".strip() for name, amount in throw.bonuses if amount]
    bare = not bonuses and [die.face for die in throw.dice] == [throw.total]
    return " ".join([*map(_die, throw.dice), *bonuses, *([] if bare else [f"= {throw.total}"])]).removeprefix("= ")


def heading(roll: Roll) -> str:
    """Who rolled, and for what."""
    return ", ".join(filter(None, [capital(roll.throw.name), roll.label]))


def contest(roll: Roll) -> str:
    """The throw, and what it had to beat."""
    if roll.against:
        return f"{working(roll.throw)} vs {f'{roll.against.name} {working(roll.against)}'.strip()}"
    return working(roll.throw) + ("" if roll.target is None else f" vs {roll.target}")


def roll_line(roll: Roll) -> str:
    return f"{heading(roll)}: {contest(roll)}" + (f" -> {capital(roll.verdict)}" if roll.verdict else "")


def bookkeeping(events: list[Event]) -> str:
    """What a turn did in the game's own numbers."""
    return " ".join(e.text for e in events if isinstance(e, Happening) and e.kind != "story" and e.text)
