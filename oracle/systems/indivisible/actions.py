"""Our plain fight, with its combos and blocks, and tending the hurt."""

from oracle.engine import Action, Move, PickOne, leave_fight
from oracle.systems.indivisible import rolls
from oracle.systems.indivisible.checks import pick_characteristic
from oracle.systems.indivisible.house import House
from oracle.systems.indivisible.rolls import TARGETS, Pairing, SkillTest
from oracle.systems.indivisible.sheet import Character, Table, hurt, restore, weapon_skill


def fight_offers(play: Table, house: House, who: Character) -> list[Action]:
    found = []
    if foes := play.enemies(who):
        names = {foe.id: f"{foe.name} (guard {foe.guard}{f', combo +{foe.combo}' * bool(foe.combo)})" for foe in foes}
        skills = {n: f"{n} d{who.die(n)}" if who.die(n) else f"{n} (untrained)" for n in _arms(house)}
        params = [
            PickOne("target", "Target", names, _mark(foes).id),
            pick_characteristic(who, who.strongest),
            PickOne("skill", "Skill", skills, weapon_skill(house, who)),
        ]
        help_ = "Match their guard. The highest die is the damage, and hits in a row on one foe add a combo."
        found.append(Action("attack", "Attack", "attack", [*params], help_))
    return [
        *found,
        Action(
            "block", "Block", "defend", help="Break the combo on you. Until your turn: guard up a step, half damage."
        ),
        *tend_offers(play, house, who),
        Action("flee", "Flee", "flee", help=f"An Easy test of Agility + {house.flee_skill}."),
        Action("pass", "End turn", "pass"),
    ]


def _arms(house: House) -> tuple[str, str]:
    return house.melee_skill, house.ranged_skill


def patients(play: Table, who: Character) -> list[Character]:
    waiting = [c for c in [who, *play.allies(who)] if c.health < c.most_health and not c.tended]
    return sorted(waiting, key=lambda c: c.health / c.most_health)


def tend_offers(play: Table, house: House, who: Character) -> list[Action]:
    if not (waiting := patients(play, who)):
        return []
    target = PickOne(
        "target", "Whom", {c.id: f"{c.name} ({c.health} of {c.most_health})" for c in waiting}, waiting[0].id
    )
    help_ = f"An Easy test of Wisdom + {house.healing_skill} restores its highest die. One try each between rests."
    return [Action("tend", "Tend wounds", "heal", [target], help_)]


def skill_test(play: Table, house: House, who: Character, move: Move) -> SkillTest | None:
    if move.action == "attack":
        foe = play.characters[move.args["target"]]
        return SkillTest(Pairing(who, move.args["characteristic"], move.args["skill"]), foe.guard)
    if move.action == "flee":
        return SkillTest(Pairing(who, "Agility", house.flee_skill), TARGETS["easy"])
    if move.action == "tend":
        return SkillTest(Pairing(who, "Wisdom", house.healing_skill), TARGETS["easy"])
    return None


def attack(play: Table, house: House, test: SkillTest, foe: Character) -> None:
    who = test.pairing.who
    if faces := rolls.make(play, test, "attack"):
        damage = max(faces) + foe.combo
        note = " (blocked)" if foe.blocking else f" (combo +{foe.combo})" if foe.combo else ""
        hurt(play, foe, (damage + 1) // 2 if foe.blocking else damage, who, note)
        foe.combo = 0 if foe.blocking else min(house.longest_combo, foe.combo + 1)
    else:
        foe.combo = 0
        play.tell("miss", who, f"{who.name} cannot get past {foe.name}'s guard.", whom=foe)


def block(play: Table, who: Character) -> None:
    who.blocking, who.combo = True, 0
    play.tell("story", who, f"{who.name} braces to block.")


def flee(play: Table, test: SkillTest) -> None:
    who = test.pairing.who
    if rolls.make(play, test, "flee"):
        leave_fight(play, who)
    else:
        play.tell("story", who, f"{who.name} finds the way out cut off.")


def tend(play: Table, test: SkillTest, patient: Character) -> None:
    patient.tended = True
    if faces := rolls.make(play, test, "heal"):
        restore(play, patient, max(faces))


def suggest(play: Table, house: House, who: Character) -> Move:
    foes = play.enemies(who)
    if not foes:
        return Move("pass")
    return Move(
        "attack", {"target": _mark(foes).id, "characteristic": who.strongest, "skill": weapon_skill(house, who)}
    )


def _mark(foes: list[Character]) -> Character:
    return min(foes, key=lambda foe: foe.health - foe.combo)
