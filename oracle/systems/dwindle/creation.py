"""Making characters, by hand or from a concept."""

from oracle.dice import Stream
from oracle.engine import APPROACHES, Args, Concept, Number, Param, PickOne, Rank
from oracle.engine.terms import MAX_LEVEL
from oracle.errors import Illegal
from oracle.systems.dwindle import advancement
from oracle.systems.dwindle.fight import ability_text
from oracle.systems.dwindle.house import House
from oracle.systems.dwindle.sheet import RESOURCES, TOP_RANK, Character


def _priorities(house: House, concept: Concept, stream: Stream) -> list[str]:
    """Skills, best first: the role's own, fighting, then one for each approach that is still lacking."""
    if concept.nature != "person":
        instincts = [a for a in (concept.approach, *APPROACHES) if a not in ("reason", "presence")]
        order = [house.skills_for(approach)[0] for approach in instincts]
        return list(dict.fromkeys([order[0], house.attack_skill, *order]))
    own = [house.file_under(knack, concept.approach) for knack in concept.knacks]
    lead = next((name for name in own if house.skills[name].approach == concept.approach), None)
    lead = lead or house.skills_for(concept.approach)[0]
    own = [name for name in own if name != lead]
    order = [lead, *own[:1], house.attack_skill, *own[1:]]
    covered = [house.skills[name].approach for name in order]
    lacking = sorted(stream.shuffled([a for a in APPROACHES if a not in covered]), key=lambda a: a == concept.hinders)
    order += [stream.pick(house.skills_for(approach)) for approach in lacking]
    return list(dict.fromkeys([*order, *stream.shuffled(list(house.skills))]))


def _calling(house: House, concept: Concept) -> str:
    fitting = (name for name, calling in house.classes.items() if calling.fields[0] == concept.approach)
    return next(fitting, next(iter(house.classes)))


def _sheet(house: House, concept: Concept, level: int, rank: Rank, skills: dict[str, int]) -> Character:
    who = Character(
        concept=concept,
        level=level,
        rank=rank,
        skills={name: value for name, value in skills.items() if value},
        expertise=[],
        resources={},
        best_resources={},
        hit_points=0,
        most_hit_points=0,
        next_roll=[],
        gear=[],
    )
    who.hit_points = who.most_hit_points = advancement.hit_points(house, who)
    return who


def generate(house: House, concept: Concept, level: int, rank: Rank, stream: Stream) -> Character:
    order = _priorities(house, concept, stream)
    if rank in ("minion", "regular"):
        standing = house.ranks[rank]
        best = min(TOP_RANK, standing.skill + (level - 1) // standing.levels_a_rank)
        skills = dict.fromkeys(order[:3], max(1, best - 1)) | {order[0]: min(TOP_RANK, best + 1)}
        who = _sheet(house, concept, level, rank, skills | {house.attack_skill: best})
        who.tier = advancement.usual_tier(level)
        return who
    who = _sheet(house, concept, 1, rank, dict(zip(order, house.creation.ranks, strict=False)))
    who.calling, who.expertise = _calling(house, concept), order[:1]
    who.resources = dict(zip(RESOURCES, house.creation.resources, strict=True))
    who.best_resources = dict(who.resources)
    while who.level < level:
        who.level += 1
        who.xp += house.xp.milestone
        while item := advancement.wanted(house, who):
            advancement.purchase(house, who, item)
    who.resources[house.classes[who.calling].resource] = who.tier
    who.hit_points = who.most_hit_points = advancement.hit_points(house, who)
    return who


def choices(house: House, concept: Concept) -> list[Param]:
    usual = generate(house, concept, 1, "hero", Stream(0, concept.name))
    classes = {name: f"{name} ({c.resource}). {c.ability}: {ability_text(c, 1)}" for name, c in house.classes.items()}
    cap = max(house.creation.ranks)
    return [
        PickOne("class", "Class", classes, usual.calling),
        *(Number(name.lower(), name, 0, cap, usual.skills.get(name, 0)) for name in house.skills),
        PickOne("expertise", "Expertise in", {name: name for name in house.skills}, usual.expertise[0]),
        *(Number(name.lower(), f"{name} (1 is a d4)", 0, TOP_RANK, usual.resources[name]) for name in RESOURCES),
    ]


def spent(house: House, draft: Args) -> list[tuple[str, int, int]]:
    return [
        ("skill ranks", sum(draft[name.lower()] for name in house.skills), sum(house.creation.ranks)),
        ("resource ranks", sum(draft[name.lower()] for name in RESOURCES), sum(house.creation.resources)),
    ]


def create(house: House, concept: Concept, draft: Args) -> Character:
    for what, used, most in spent(house, draft):
        if used > most:
            raise Illegal(f"That is {used} {what}, and a new hero has {most}.")
    who = _sheet(house, concept, 1, "hero", {name: draft[name.lower()] for name in house.skills})
    if draft["expertise"] not in who.skills:
        raise Illegal(f"Expertise in {draft['expertise']} needs at least one rank in it.")
    who.calling, who.expertise = draft["class"], [draft["expertise"]]
    who.best_resources = {name: draft[name.lower()] for name in RESOURCES}
    who.resources = who.best_resources | {house.classes[who.calling].resource: 1}
    return who


def faults(house: House, who: Character) -> list[str]:
    found = [f"{name} is not a skill." for name in [*who.skills, *who.expertise] if name not in house.skills]
    ranks = [*who.skills.items(), *who.resources.items()]
    found += [f"{name} must have a rank from 0 to {TOP_RANK}." for name, rank in ranks if not 0 <= rank <= TOP_RANK]
    calling = house.classes.get(who.calling)
    tests = {
        f"{who.calling} is not a class.": calling or not who.calling,
        "The class resource must be on the sheet, and no larger than the Tier die.": not calling
        or who.resources.get(calling.resource, who.tier + 1) <= who.tier,
        f"Tier runs from 1 to {TOP_RANK}.": 1 <= who.tier <= TOP_RANK,
        f"Level runs from 1 to {MAX_LEVEL}.": 1 <= who.level <= MAX_LEVEL,
        "Hit points do not fit the level.": 0 <= who.hit_points <= who.most_hit_points
        and who.most_hit_points == advancement.hit_points(house, who),
        "XP, Bonuses and Setbacks cannot be negative.": min(who.xp, who.bonuses, who.setbacks) >= 0,
    }
    return found + [fault for fault, sound in tests.items() if not sound]
