"""Making characters: attributes pulled out of a short description."""

from string import capwords

from oracle.dice import Stream
from oracle.engine import APPROACHES, Approach, Args, Concept, Number, Param, PickOne, Rank, Text
from oracle.engine.params import accept_all
from oracle.engine.terms import MAX_LEVEL
from oracle.errors import Illegal, OracleError
from oracle.systems.foil import advancement
from oracle.systems.foil.house import CAP, POINTS, House
from oracle.systems.foil.sheet import LONGEST_NAME, MOST_ATTRIBUTES, Attribute, Character, name_fault


def _ideas(house: House, concept: Concept, stream: Stream) -> list[tuple[str, Approach]]:
    """The role, its knacks, then stock attributes."""
    ideas = [(capwords(concept.role), concept.approach)]
    ideas += [(knack.name, knack.approach or concept.approach) for knack in concept.knacks]
    spare = sorted(stream.shuffled(APPROACHES), key=lambda a: (a != concept.approach, a == concept.hinders))
    ideas += [(house.approaches[approach].attribute, approach) for approach in spare]
    found: list[tuple[str, Approach]] = []
    for name, approach in ideas:
        short = " ".join(name.split())[:LONGEST_NAME].strip()
        if not name_fault(short, [other for other, _ in found]):
            found.append((short, approach))
    return found


def generate(house: House, concept: Concept, level: int, rank: Rank, stream: Stream) -> Character:
    ideas, pace = _ideas(house, concept, stream), house.ranks[rank]
    if rank == "hero":
        ratings = house.ratings
    else:
        best = pace.best[level - 1]
        ratings = [best, *[max(1, best - 1)] * {"minion": 0, "regular": 2, "major": 3}[rank]]
        if concept.nature != "person":  # the stock attributes are people's
            ratings = ratings[: max(1, bool(concept.role) + len(concept.knacks))]
        if ideas[0][1] not in house.fighting:
            arms = house.weapons["ranged" if concept.ranged else concept.nature]
            others = [idea for idea in ideas if idea[0].casefold() != arms.casefold()]
            ideas, ratings = [(arms, house.fighting[0]), *others], [best, *ratings]
    attributes = [Attribute(name=n, rating=r, approach=a) for (n, a), r in zip(ideas, ratings, strict=False)]
    who = Character(concept=concept, rank=rank, attributes=attributes, conditions=[], armour=pace.armour[0])
    if rank != "hero":
        who.level, who.armour = level, pace.armour[level - 1]
    while who.level < level:
        who.level += 1
        who.points += house.milestone_points
        while name := advancement.wanted(house, who):
            advancement.raise_rating(who, name)
    return who


def choices(house: House, concept: Concept, draft: Args) -> list[Param]:
    count = Number("attributes", "How many attributes", 1, POINTS, len(house.ratings))
    try:
        wanted = count.accept(draft.get("attributes", count.default))
    except OracleError:
        wanted = count.default
    ideas = _ideas(house, concept, Stream(0, concept.name))
    ratings = [*house.ratings, *[1] * POINTS][:wanted]
    while sum(ratings) > POINTS:
        ratings[max(range(wanted), key=lambda place: (ratings[place], place))] -= 1
    params: list[Param] = [count]
    for number, rating in enumerate(ratings, 1):
        name, approach = ideas[number - 1] if number <= len(ideas) else (f"Talent {number}", concept.approach)
        params += [
            Text(f"name_{number}", f"Attribute {number}", name),
            Number(f"rating_{number}", f"Attribute {number}: rating", 1, CAP, rating),
            PickOne(f"use_{number}", f"Attribute {number}: good for", advancement.USES, approach),
        ]
    return params


def drafted(house: House, concept: Concept, draft: Args) -> list[Attribute]:
    params = choices(house, concept, draft)
    # A draft may still hold attributes beyond a count that has since been lowered.
    stale = [f"{part}_{n}" for part in ("name", "rating", "use") for n in range(len(params) // 3 + 1, POINTS + 1)]
    args = accept_all(params, {key: value for key, value in draft.items() if key not in stale})
    return [
        Attribute(name=args[f"name_{n}"], rating=args[f"rating_{n}"], approach=args[f"use_{n}"])
        for n in range(1, args["attributes"] + 1)
    ]


def create(house: House, concept: Concept, draft: Args) -> Character:
    attributes = drafted(house, concept, draft)
    if (spent := sum(attribute.rating for attribute in attributes)) > POINTS:
        raise Illegal(f"That is {spent} points of attributes, and a new hero has {POINTS}.")
    who = Character(concept=concept, attributes=attributes, conditions=[], armour=house.ranks["hero"].armour[0])
    if found := faults(who):
        raise Illegal(found[0])
    return who


def faults(who: Character) -> list[str]:
    names = [attribute.name for attribute in who.attributes]
    found = [fault for place, name in enumerate(names) if (fault := name_fault(name, names[:place]))]
    ratings = [attribute.rating for attribute in who.attributes]
    new = who.rank == "hero" and who.level == 1
    tests = {
        f"A character has 1 to {MOST_ATTRIBUTES} attributes.": 1 <= len(names) <= MOST_ATTRIBUTES,
        "An attribute is rated at least 1.": all(rating >= 1 for rating in ratings),
        f"A new hero has {POINTS} points, and no attribute above {CAP}.": not new
        or (sum(ratings) <= POINTS and max(ratings, default=0) <= CAP),
        f"A condition is rated 1 to {CAP}.": all(1 <= condition.rating <= CAP for condition in who.conditions),
        "Armour cannot be Battered beyond its rating.": 0 <= who.battered <= who.armour,
        "Counters and points cannot be negative.": min(who.counter_lost, who.armour_lost, who.points) >= 0,
        f"Level runs from 1 to {MAX_LEVEL}.": 1 <= who.level <= MAX_LEVEL,
    }
    return found + [fault for fault, sound in tests.items() if not sound]
