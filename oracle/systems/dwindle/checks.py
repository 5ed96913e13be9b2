"""A skill check: what goes into the pool, what is spent on it, and what it banks."""

from collections.abc import Sequence
from typing import NamedTuple

from oracle.engine import Approach, Args, Attempt, Param, PickOne, PickSome
from oracle.engine.terms import Purpose
from oracle.systems.dwindle import dice
from oracle.systems.dwindle.dice import Pool
from oracle.systems.dwindle.house import House
from oracle.systems.dwindle.sheet import Character, Table, die_name

ON_SELF, ON_ALLY = 2, 1  # the price in Bonuses or Setbacks
CIRCUMSTANCES = {
    "advantage": "Advantage",
    "disadvantage": "Disadvantage",
    "expertise": "Expertise",
    "unaided": "No expertise allowed",
}
BUYS = {
    "advantage": "advantage",
    "expertise": "expertise",
    "setback": "disadvantage",
    "preparation": "advantage",
    "resource": "expertise",
}


class Plan(NamedTuple):
    skill: str
    pool: Pool
    spent: list[str]


def plan(house: House, who: Character, skill: str, circumstances: Sequence[str], spend: Sequence[str] = ()) -> Plan:
    """Nothing stacks, so a spend that would change nothing, or that cannot be paid for, is left out."""
    has = [*circumstances, *who.next_roll]
    if skill in who.expertise or "unaided" in has:
        has.append("expertise")
    spent, bonuses = [], who.bonuses
    for choice in spend:
        if BUYS[choice] in has or (choice == "resource" and not in_field(house, who, skill)):
            continue
        if choice in ("advantage", "expertise"):
            if bonuses < ON_SELF:
                continue
            bonuses -= ON_SELF
        has.append(BUYS[choice])
        spent.append(choice)
    expertise = who.tier if "expertise" in has and "unaided" not in has else 0
    return Plan(skill, Pool(who.skills.get(skill, 0), "advantage" in has, "disadvantage" in has, expertise), spent)


def make(play: Table, house: House, who: Character, planned: Plan, label: str, purpose: Purpose = "check") -> bool:
    for choice in planned.spent:
        _pay(play, house, who, choice)
    if "setback" in planned.spent or "disadvantage" in who.next_roll:
        who.xp += 1
        play.tell("note", who, f"{who.name} suffers a Setback and gains 1 XP.")
    who.next_roll.clear()
    pool = planned.pool
    faces = play.roll(who, *pool.sides)
    bonuses, setbacks = dice.earned(pool, faces)
    if bonuses or setbacks:
        who.bonuses += bonuses
        who.setbacks += setbacks
    if play.telling:
        play.emit(dice.card(pool, faces, label, who, purpose))
    return pool.total(faces) >= dice.TARGET


def _pay(play: Table, house: House, who: Character, choice: str) -> None:
    if choice == "preparation":
        dice.use_resource(play, who, "Preparation")
    elif choice == "resource":
        dice.use_resource(play, who, house.classes[who.calling].resource)
    elif choice == "setback":
        who.setbacks -= ON_SELF
    else:
        who.bonuses -= ON_SELF
        play.tell("note", who, f"{who.name} spends {ON_SELF} Bonuses on {choice}.")


def in_field(house: House, who: Character, skill: str) -> bool:
    return bool(who.calling) and house.skills[skill].approach in house.classes[who.calling].fields


def can_spend(house: House, who: Character) -> bool:
    """Whether `spending` has any option, without wording them."""
    calling = house.classes.get(who.calling)
    dice_left = who.resources.get("Preparation") or (calling and who.resources[calling.resource])
    return bool(dice_left) or max(who.bonuses, who.setbacks) >= ON_SELF


def spending(house: House, who: Character, default: list[str]) -> PickSome:
    options: dict[str, str] = {}
    if who.bonuses >= ON_SELF:
        options |= {boon: f"{ON_SELF} Bonuses: {boon}" for boon in ("advantage", "expertise")}
    if who.setbacks >= ON_SELF:
        options["setback"] = f"{ON_SELF} Setbacks: disadvantage, and 1 XP"
    if rank := who.resources.get("Preparation"):
        options["preparation"] = f"Preparation {die_name(rank)}: advantage"
    if (calling := house.classes.get(who.calling)) and (rank := who.resources[calling.resource]):
        options["resource"] = f"{calling.resource} {die_name(rank)}: expertise in {' or '.join(calling.fields)}"
    return PickSome("spend", "Spend before rolling", options, default)


def best_skill(house: House, who: Character, approach: Approach) -> str:
    return max(house.skills_for(approach), key=lambda name: (who.skills.get(name, 0), name in who.expertise))


def _skill_for(house: House, who: Character, attempt: Attempt) -> str:
    own = {knack.name: knack for knack in who.concept.knacks}
    for name in attempt.knacks:
        if name in house.skills:
            return name
        if name in own:
            return house.file_under(own[name], who.concept.approach)
    return best_skill(house, who, attempt.approach)


def propose(play: Table, house: House, who: Character, attempt: Attempt) -> list[Param]:
    skill = _skill_for(house, who, attempt)
    rival = play.characters[attempt.opponent] if attempt.opponent else None
    outmatched = rival and rival.skills.get(best_skill(house, rival, attempt.approach), 0) > who.skills.get(skill, 0)
    given: list[str] = [*house.ladder[attempt.difficulty]]
    if attempt.edge > 0 or attempt.characteristic:
        given.append("advantage")
    if attempt.edge < 0 or attempt.flaw or outmatched:
        given.append("disadvantage")

    # Bonuses are kept for trouble unless there are plenty; a Setback is cheapest when advantage offsets it.
    pool, spend = plan(house, who, skill, given).pool, []
    if not pool.advantage and who.bonuses >= (ON_SELF if pool.disadvantage else 2 * ON_SELF):
        spend.append("advantage")
    if pool.advantage and not pool.disadvantage and who.setbacks >= ON_SELF:
        spend.append("setback")

    skills = {name: f"{name} {skill_dice(who, name)}" for name in house.skills}
    params: list[Param] = [
        PickOne("skill", "Skill", skills, skill),
        PickSome("circumstances", "Circumstances", CIRCUMSTANCES, [name for name in CIRCUMSTANCES if name in given]),
    ]
    offer = spending(house, who, spend)
    return [*params, offer] if offer.options else params


def planned(house: House, who: Character, args: Args) -> Plan:
    return plan(house, who, args["skill"], args["circumstances"], args.get("spend", ()))


def skill_dice(who: Character, skill: str) -> str:
    return die_name(who.skills.get(skill, 0), "(no die)") + (", expert" if skill in who.expertise else "")


def describe(house: House, who: Character, chosen: Plan) -> str:
    prices = {"setback": f"{ON_SELF} Setbacks", "preparation": "Preparation"}
    if who.calling:
        prices["resource"] = house.classes[who.calling].resource
    paid = " and ".join(prices.get(choice, f"{ON_SELF} Bonuses on {choice}") for choice in chosen.spent)
    return f"{chosen.skill}: {chosen.pool} against {dice.TARGET}" + (f", spending {paid}" if paid else "")
