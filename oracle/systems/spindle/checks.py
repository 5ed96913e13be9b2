"""Checks: from an attempt to a roll, what a critical miss costs, and checks with no sheet."""

from oracle.engine import Args, Attempt, Grade, Number, Param, PickOne, PickSome
from oracle.errors import Invalid
from oracle.systems.spindle.d20 import Hand, Test
from oracle.systems.spindle.energy import pay
from oracle.systems.spindle.resilience import damage, loss, suffer
from oracle.systems.spindle.rolling import acting, preparation, resisting, resolve
from oracle.systems.spindle.rules import Rules
from oracle.systems.spindle.sheet import Character, Skill, Table

MOST_ADVANTAGE = 10
BARE_PARAMS = [
    Number("modifier", "Modifier, after multipliers", -1000, 1000, 0),
    Number("difficulty", "Difficulty", -1000, 1000, 10),
    Number("opponent", "The opponent's modifier", -1000, 1000, 0),
    Number("advantage", "Advantages (negative for disadvantages)", -100, 100, 0),
]


def propose(rules: Rules, play: Table, actor: Character, attempt: Attempt) -> list[Param]:
    ability, known = rules.ability_for[attempt.approach], actor.specialized()
    bearing = [s for name in attempt.knacks for s in known if name == s.name or name in s.subspecializations]
    chosen = next((s for s in bearing if s.ability == ability), bearing[0] if bearing else None)
    params: list[Param] = [PickOne("ability", "Ability", _scores(actor), chosen.ability if chosen else ability)]
    if known:
        options = {"none": "None"} | {s.name: f"{s.name} ({s.ability} ×{actor.applying(s).multiplier})" for s in known}
        params.append(PickOne("specialization", "Specialization", options, chosen.name if chosen else "none"))
    if narrower := {name: f"{name} (within {s.name})" for s in known for name in s.subspecializations}:
        in_play = [name for name in chosen.subspecializations if name in attempt.knacks] if chosen else []
        params.append(PickSome("subspecializations", "Subspecializations", narrower, in_play))
    if attempt.opponent:
        usual = rules.ability_for[rules.house.resisted_by[attempt.approach]]
        params.append(PickOne("resisted_with", "Resisted with", _scores(play.characters[attempt.opponent]), usual))
    else:
        difficulty = rules.house.ladder[attempt.difficulty] + rules.house.pressed * attempt.pressed
        params.append(Number("difficulty", "Difficulty", 1, 200, difficulty))
    edge = max(-MOST_ADVANTAGE, min(MOST_ADVANTAGE, attempt.edge + attempt.characteristic - attempt.flaw))
    params.append(Number("advantage", "Advantage (+) or disadvantage (−)", -MOST_ADVANTAGE, MOST_ADVANTAGE, edge))
    return params + preparation(actor)


def plan(play: Table, actor: Character, attempt: Attempt, args: Args) -> Test:
    skill = actor.plain(args["ability"])
    for specialization in actor.specialized():
        if specialization.name == args.get("specialization") and specialization.ability == skill.ability:
            skill = actor.applying(specialization, args.get("subspecializations", ()))
    hand = acting(actor, skill, args, args["advantage"])
    if not attempt.opponent:
        return Test(skill.name, hand, args["difficulty"])
    opponent = play.characters[attempt.opponent]
    return Test(skill.name, hand, resisting(opponent, opponent.plain(args["resisted_with"])))


def describe(test: Test) -> str:
    against, count = test.against, abs(test.hand.advantage)
    resistance = f"{against.who.name}'s {against.skill}" if isinstance(against, Hand) and against.who else against
    line, word = f"{test.hand.skill} against {resistance}", "advantage" if test.hand.advantage > 0 else "disadvantage"
    return line + ("" if not count else f", with {word}" if count == 1 else f", with {count} {word}s")


def check(rules: Rules, play: Table, actor: Character, attempt: Attempt, args: Args) -> Grade:
    test = plan(play, actor, attempt, args)
    grade = resolve(rules, play, test, "high")
    if grade == "disaster" and not play.fight:
        _critical_miss(rules, play, actor, attempt, test)
    return grade


def _critical_miss(rules: Rules, play: Table, actor: Character, attempt: Attempt, test: Test) -> None:
    house, skill = rules.house.critical_miss, test.hand.skill
    bodily = attempt.approach in house.bodily
    perilous = isinstance(test.against, int) and test.against >= house.consequence_from
    if bodily and perilous and "moderate" in actor.open_severities:
        suffer(rules, play, actor, "moderate")
    elif bodily and actor.resilience:
        play.tell("hurt", actor, f"The critical miss hurts {actor.name}{loss(actor, 1)}.")
        damage(rules, play, actor, 1)
    elif actor.spendable:
        pay(play, actor, 1)
        play.tell("note", actor, f"The critical miss costs {actor.name} 1 energy.")
    unmarked = all(s.ability != skill.ability for s in actor.specializations)
    if actor.player and skill.score < 0 and unmarked and actor.weakness_offered != skill.ability:
        actor.weakness_offered = skill.ability
        play.tell("note", actor, f"{actor.name} may take a negative specialization in {skill.ability}, free of slots.")


def bare_test(values: dict[str, int]) -> Test:
    if "modifier" not in values:
        raise Invalid("Spindle needs a modifier, such as modifier=3.")
    if ("difficulty" in values) == ("opponent" in values):
        raise Invalid("Spindle needs either a difficulty or an opponent, such as difficulty=12, but not both.")
    hand = Hand(None, Skill("modifier", values["modifier"]), values.get("advantage", 0))
    if "difficulty" in values:
        return Test("Passive resistance", hand, values["difficulty"])
    return Test("Active resistance", hand, Hand(None, Skill("modifier", values["opponent"])))


def _scores(who: Character) -> dict[str, str]:
    return {ability: f"{ability} {score:+}" for ability, score in who.abilities.items()}
