"""New characters: generated to fit a concept, or built by the player."""

from oracle.dice import Stream
from oracle.engine import Args, Concept, Number, Param, PickOne, Rank, Text
from oracle.errors import Illegal
from oracle.systems.spindle.levelling import SUGGESTED_BONUS, new_name, next_specialization
from oracle.systems.spindle.rules import Rules
from oracle.systems.spindle.sheet import STARTING_POINTS, TRANSFORMATION_EVERY, Character, Specialization

FIRST_SLOTS = 3
WIDEST_SCORE = 10


def generate(rules: Rules, concept: Concept, level: int, rank: Rank, stream: Stream) -> Character:
    build = rules.house.ranks[rank]
    who = Character(
        concept=concept,
        level=level,
        rank=rank,
        abilities=_scores(rules, concept, stream.pick(build.spreads), stream),
        ranged=concept.ranged,
        transformational_bonuses=[SUGGESTED_BONUS] * (level // TRANSFORMATION_EVERY),
    )
    who.resilience, who.energy = who.full_resilience, who.full_energy
    if level >= build.specialized_from:
        main = next_specialization(rules, who)
        who.specializations.append(main)
        # Boosts only take slots that came after the first level, as they would in play.
        for due in build.boosts_from:
            if level >= due and who.free_slots - (FIRST_SLOTS - 1) >= main.boost_cost:
                main.boosts += 1
        for _ in range(min(who.free_slots, build.specializations - 1)):
            who.specializations.append(next_specialization(rules, who))
    if rank in ("hero", "major"):
        who.defends_with = _defends_with(rules, who)
    return who


def _scores(rules: Rules, concept: Concept, spread: list[int], stream: Stream) -> dict[str, int]:
    wanted = [concept.approach, *(knack.approach for knack in concept.knacks), concept.helps]
    weak = rules.ability_for[concept.hinders] if concept.hinders else None
    others = sorted(stream.shuffled(rules.abilities), key=lambda ability: ability == weak)
    order = list(dict.fromkeys([*(rules.ability_for[approach] for approach in wanted if approach), *others]))
    scores = dict.fromkeys(rules.abilities, 0) | dict(zip(order, spread, strict=False))
    weakest = order[: len(spread) - 1 : -1]
    for point in range(sum(spread) - STARTING_POINTS):
        scores[weakest[point % min(2, len(weakest))]] -= 1
    return scores


def _defends_with(rules: Rules, who: Character) -> str:
    """Not the first specialization, which attacks: two characters built like that could hardly hurt each other."""
    usable = (s for s in who.specializations[1:] if s.ability in rules.powers["defence"])
    return next((s.name for s in usable if who.abilities[s.ability] > 0), "")


def choices(rules: Rules, concept: Concept, draft: Args) -> list[Param]:
    model = generate(rules, concept, 1, "hero", Stream(0, "creation"))
    params: list[Param] = [
        Number(_score_key(ability), ability, -WIDEST_SCORE, WIDEST_SCORE, score)
        for ability, score in model.abilities.items()
    ]
    abilities = {ability: ability for ability in rules.abilities}
    for slot in range(1, FIRST_SLOTS + 1):
        usual = model.specializations[min(slot, len(model.specializations)) - 1]
        fits = slot <= len(model.specializations) and draft.get(_score_key(usual.ability)) != 0
        params += [
            Text(f"specialization_{slot}", f"Specialization {slot}", usual.name if fits else ""),
            PickOne(f"specialization_{slot}_ability", f"Specialization {slot} doubles", abilities, usual.ability),
        ]
    reach = {"melee": "Melee: in your own zone", "ranged": "Ranged: one zone away, or in your own at a disadvantage"}
    return [*params, PickOne("attack", "How you attack", reach, "ranged" if concept.ranged else "melee")]


def budget(rules: Rules, draft: Args) -> str:
    scores, named = _drafted(rules, draft)
    points = STARTING_POINTS + sum(s.earned_point for s in named)
    left = points - sum(scores.values())
    state = f"{left} left" if left > 0 else f"{-left} too many" if left else "none left"
    return (
        f"Ability points: {points - left} of {points} spent, {state}. Specializations: {len(named)} of {FIRST_SLOTS}."
    )


def create(rules: Rules, concept: Concept, draft: Args) -> Character:
    scores, named = _drafted(rules, draft)
    ranged = draft["attack"] == "ranged"
    who = Character(concept=concept.model_copy(update={"ranged": ranged}), abilities=scores, ranged=ranged)
    for specialization in named:
        new_name(who, specialization.name)
        if not scores[specialization.ability]:
            raise Illegal(f"{specialization.name} needs a score other than 0 in {specialization.ability}.")
        who.specializations.append(specialization)
    if left := who.ability_points - sum(scores.values()):
        remedy = f"spend {left} more" if left > 0 else f"take {-left} off"
        raise Illegal(f"Abilities must add up to {who.ability_points}, not {sum(scores.values())}: {remedy}.")
    who.resilience, who.energy, who.defends_with = who.full_resilience, who.full_energy, _defends_with(rules, who)
    return who


def _drafted(rules: Rules, draft: Args) -> tuple[dict[str, int], list[Specialization]]:
    scores = {ability: draft[_score_key(ability)] for ability in rules.abilities}
    named = []
    for slot in range(1, FIRST_SLOTS + 1):
        if name := draft[f"specialization_{slot}"]:
            ability = draft[f"specialization_{slot}_ability"]
            earns = rules.negative_point and scores[ability] < 0
            named.append(Specialization(name=name, ability=ability, earned_point=earns))
    return scores, named


def _score_key(ability: str) -> str:
    return f"{ability.lower()}_score"
