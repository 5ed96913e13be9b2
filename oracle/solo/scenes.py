"""Arriving somewhere: as expected, altered or interrupted, by how tense things are."""

from oracle.engine import DIFFICULTIES, Sheet
from oracle.errors import Illegal
from oracle.solo import cast, countdown, finale, places, threats
from oracle.solo.command import Command
from oracle.solo.master import Master, given_name
from oracle.solo.world import Obstacle, Place, Scene

FAR = 3  # a journey of this many links gives the villain time


def travel(gm: Master, command: Command) -> None:
    """Go to a known place, or to a new one that the player names. What is left unfinished waits."""
    world = gm.world
    if gm.play.fight or world.scene.threat:
        raise Illegal("You cannot just walk away from them. Fight, talk, or try to flee.")
    if world.in_finale:
        raise Illegal("It ends here, one way or another: there is no time to go anywhere else.")
    if command.target == world.scene.place:
        raise Illegal(f"You are already at {world.here.name}.")
    if command.target in world.places:
        key = command.target
    elif command.thing:
        key = places.put_on_map(gm, Place(name=command.thing))
    else:
        raise Illegal("There is no such place on the map.")
    costly = costs_time(gm.world.places[key], places.distance(world, key))
    open_scene(gm, key)
    if costly and world.plot and not world.in_finale:
        gm.say("long-way")
        countdown.tick(gm)


def costs_time(place: Place, distance: int) -> bool:
    """A detour does, and so does a long way back."""
    return bool(place.thread) if place.obstacle else distance >= FAR


def open_scene(gm: Master, key: str, *, calm: bool = False) -> None:
    """A `calm` scene opens as expected, with no event."""
    world, place = gm.world, gm.world.places[key]
    threats.dismiss_threat(gm)
    if world.scene.place in world.places and place.obstacle:
        places.link(world, world.scene.place, key)
    world.scene = Scene(number=world.scene.number + 1, place=key)
    gm.report |= {"new_scene": True, "opening": gm.phrase("return" if place.visited else "arrive")}
    place.visited, place.seen = True, world.scene.number
    obstacle = place.obstacle
    if obstacle is None or obstacle.opened:
        for sheet in [sheet for sheet in cast.offstage(gm) if world.people[sheet.id].place == key][-3:]:
            cast.enter(gm, sheet)
    if obstacle is None:
        return
    if obstacle.opened:
        if obstacle.person:
            cast.enter(gm, gm.game.characters[obstacle.person])
        gm.fact(obstacle.text)
        return
    _pose(gm, obstacle)
    if world.in_finale:
        finale.fit(gm, obstacle)
    elif not calm:
        _test_tension(gm, obstacle)


def cut_to(gm: Master, key: str) -> None:
    """Change the scene at the end of a turn that was about something else."""
    told = dict(gm.report)
    open_scene(gm, key, calm=True)
    gm.report = told


def _pose(gm: Master, obstacle: Obstacle) -> None:
    obstacle.opened = True
    about = gm.game.characters.get(obstacle.person)
    if about is None and (obstacle.kind == "social" or "{npc}" in obstacle.text):
        about = _someone(gm)
        obstacle.person = about.id
    if about:
        cast.enter(gm, about)
    npc = given_name(about.name) if about else "someone"
    obstacle.text, obstacle.goal = gm.worded(obstacle.text, about), gm.worded(obstacle.goal, about, npc=npc)
    obstacle.cleared = gm.worded(obstacle.cleared, about)
    for way in obstacle.ways:
        way.text = gm.worded(way.text, about, npc=npc)
    gm.fact(obstacle.text)


def _someone(gm: Master) -> Sheet:
    """A face from earlier, as often as not."""
    people, lately = gm.world.people, gm.world.scene.number - 3
    known = [s for s in cast.offstage(gm) if people[s.id].attitude < 2 and people[s.id].seen <= lately]
    if known and gm.fate.percent(45):
        gm.say("again", known[0], role=known[0].concept.role or "stranger")
        return known[0]
    npc = cast.draw_npc(gm)
    sheet = cast.add_person(gm, npc)
    gm.fact(npc.sentence)
    return sheet


def _test_tension(gm: Master, obstacle: Obstacle) -> None:
    """A d10 over the tension leaves the scene as expected. Under it, odd alters it and even interrupts it."""
    world, plot = gm.world, gm.world.plot
    face = gm.fate.roll(10)
    overdue = plot is not None and plot.threats_met < plot.act and any(0 < t.found < len(t.clues) for t in plot.truths)
    if overdue or (face <= world.tension and face % 2 == 0):
        world.scene.opening = "interrupted"
        _interrupt(gm, by_force=overdue)
    elif face <= world.tension:
        world.scene.opening = "altered"
        gm.fact(gm.worded(gm.row("complications").text))
        for way in gm.fate.sample(obstacle.ways[:4], 1):
            way.difficulty = DIFFICULTIES[min(3, DIFFICULTIES.index(way.difficulty) + 1)]
    elif gm.fate.percent(50):
        cast.act_offstage(gm)


def _interrupt(gm: Master, *, by_force: bool) -> None:
    world = gm.world
    absent = cast.offstage(gm)
    band = gm.pace("acts")[world.plot.act - 1 if world.plot else 0]["fights"]
    if by_force or not absent:
        threats.ambush(gm, band, "ambush" if world.plot else "danger")
        return
    asking = [sheet for sheet in absent if any(thread.about == sheet.id for thread in world.threads.values())]
    sheet = gm.fate.pick(asking or absent[:3])
    person = world.people[sheet.id]
    if person.attitude < 0:
        threats.ambush(gm, band, "ambush-grudge", sheet)
        return
    cast.enter(gm, sheet)
    if asking:
        gm.say("reminder", sheet, want=person.want)
    elif person.attitude > 0:
        gm.find_loot("visit-friend", sheet)
    else:
        gm.say("visit", sheet)
