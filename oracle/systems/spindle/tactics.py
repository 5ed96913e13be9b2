"""What a character does when the engine chooses: how opponents act, and the player's suggested action."""

from oracle.engine import Args, Fight, Move
from oracle.systems.spindle.combat import way_to, within
from oracle.systems.spindle.levelling import next_purchase
from oracle.systems.spindle.resilience import can_heal
from oracle.systems.spindle.rules import Rules
from oracle.systems.spindle.sheet import Character, Table

_PASS = Move("pass")


def weapon(who: Character) -> str:
    """The ability or specialization with the highest modifier."""
    scores = who.abilities
    name = max(scores, key=scores.__getitem__)
    best = scores[name]
    for specialization in who.specializations:
        if (modifier := scores[specialization.ability] * 2 * (1 + specialization.boosts)) > best:
            name, best = specialization.name, modifier
    return name


def weakest(foes: list[Character]) -> Character:
    return foes[0] if len(foes) == 1 else min(foes, key=lambda foe: foe.resilience)


def suggest(rules: Rules, play: Table, actor: Character) -> Move | None:
    if play.fight:
        return _in_fight(rules, play, play.fight, actor)
    return next_purchase(rules, actor) or _first_aid(rules, play, actor)


def _in_fight(rules: Rules, play: Table, fight: Fight, actor: Character) -> Move:
    enemies = play.enemies(actor)
    reach = within(play, actor, enemies, rules.house.range if actor.ranged else 0)
    if not reach:
        zone = way_to(fight, actor, enemies)
        return Move("move", {"zone": zone}) if zone else _PASS
    if not actor.attacked:
        return Move("attack", _blow(actor, weakest(reach)))
    if actor.rank == "minion":
        return _PASS
    # Foes never tend wounds: two sides that both revive their fallen can fight for ever.
    if actor.side == "party" and (aid := _first_aid(rules, play, actor)):
        return aid
    # A player's last point is worth more after a bad roll.
    if (spare := actor.spendable - actor.player) > 0:
        needed = sum(foe.resilience + 1 for foe in reach)
        return Move("extra-attacks", _blow(actor, weakest(reach)) | {"attacks": min(spare, needed)})
    return _PASS if actor.rank == "regular" else Move("prepare", {"for": "action", "target": actor.id})


def _blow(actor: Character, target: Character) -> Args:
    args = {"target": target.id, "using": weapon(actor)}
    return args | {"prepared": actor.prepared} if actor.prepared else args


def _first_aid(rules: Rules, play: Table, actor: Character) -> Move | None:
    if fallen := within(play, actor, [ally for ally in play.allies(actor) if ally.state == "down"], 0):
        action, patient = "revive", fallen[0]
    elif not actor.resilience and can_heal(rules, actor, actor):
        action, patient = "heal", actor
    else:
        return None
    args: Args = {"target": patient.id, "using": actor.best(rules.powers["healing"]).ability}
    return Move(action, args | {"prepared": 0} if actor.prepared else args)
