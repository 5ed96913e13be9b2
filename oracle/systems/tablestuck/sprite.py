"""Kernelsprites: prototyping, riddles, and the templates that enemies take from them."""

from oracle.engine import Action, PickOne
from oracle.systems.tablestuck.house import House, bonus_text
from oracle.systems.tablestuck.sheet import Character, Game, Sprite

PROTOTYPINGS = 2


def sprite_name(house: House, sprite: Sprite) -> str:
    return "".join(house.prototypes[name].stem for name in sprite.prototypes).capitalize() + "sprite"


def sprite_talents(house: House, who: Character) -> list[str]:
    return [talent for name in who.sprite.prototypes for talent in house.prototypes[name].talent] if who.sprite else []


def speaks(house: House, sprite: Sprite) -> bool:
    return any(house.prototypes[name].speaks for name in sprite.prototypes)


def prototype_label(house: House, name: str, *, before_entry: bool) -> str:
    prototype = house.prototypes[name]
    gifts = [bonus_text(prototype.trait), *prototype.talent, *(["speaks"] if prototype.speaks else [])]
    template = f"; enemies may be {next(iter(prototype.template))}" if before_entry else ""
    return f"{name.capitalize()}: {', '.join(gifts)}{template}"


def second_prototype(house: House, sprite: Sprite) -> str:
    """The suggested one: something that speaks, if the sprite is still mute."""
    unused = [name for name in house.prototypes if name not in sprite.prototypes]
    return next((name for name in unused if house.prototypes[name].speaks != speaks(house, sprite)), unused[0])


def sprite_actions(house: House, who: Character) -> list[Action]:
    sprite = who.sprite
    if sprite is None:
        return []
    name = sprite_name(house, sprite)
    if len(sprite.prototypes) < PROTOTYPINGS:
        options = {
            key: prototype_label(house, key, before_entry=False)
            for key in house.prototypes
            if key not in sprite.prototypes
        }
        param = PickOne("with", "Prototype it with", options, second_prototype(house, sprite))
        about = "Its second and last prototyping. You are already in the game, so enemies gain nothing from it."
        return [Action("prototype", f"Prototype {name}", "other", [param], about)]
    if speaks(house, sprite) and not sprite.consulted and who.focus < house.riddle_bonus:
        about = f"A riddle worth +{house.riddle_bonus} in your next conflict, once between rests."
        return [Action("consult", f"Consult {name}", "other", help=about)]
    return []


def prototype(house: House, play: Game, who: Character, thing: str) -> None:
    assert who.sprite is not None
    before = sprite_name(house, who.sprite)
    who.sprite.prototypes.append(thing)
    play.tell("story", who, f"{before} swallows the {thing} in a flash, and is {sprite_name(house, who.sprite)}.")


def consult(house: House, play: Game, who: Character) -> None:
    assert who.sprite is not None
    who.sprite.consulted, who.focus = True, house.riddle_bonus
    riddle = house.words.riddles[play.draw(len(house.words.riddles))]
    play.tell("story", who, f"{sprite_name(house, who.sprite)} says: “{riddle}”")
    play.tell("note", who, f"{who.name} has +{who.focus} in the next conflict.")


def deal_templates(house: House, play: Game) -> None:
    """Each enemy may take after something that was prototyped before entry."""
    templates = [
        (template, thing)
        for who in play.characters.values()
        if who.side == "party" and who.sprite
        for thing in who.sprite.prototypes[: who.sprite.before_entry]
        for template in house.prototypes[thing].template
    ]
    for foe in play.standing("foes") if templates else []:
        if play.draw(100) < house.template_percent:
            template, thing = templates[play.draw(len(templates))]
            foe.strife.effects.append(template)
            if play.telling:
                gain = bonus_text(house.bonuses[template])
                play.tell("note", foe, f"{foe.name} takes after the {thing}: {template} ({gain}).")
