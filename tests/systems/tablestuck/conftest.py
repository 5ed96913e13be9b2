import pytest

from oracle.dice import Stream
from oracle.engine import Concept, Fight, Move, Play, Roll
from oracle.engine.fights import take_action
from oracle.engine.registry import load_system
from oracle.engine.tape import Tape, TapedPlay
from oracle.systems.tablestuck import columns
from oracle.systems.tablestuck.sheet import Card, Character, full_mangrit, vial


class Table:
    """Plain characters, with no trait or sprite to muddy the sums, and scripted cards."""

    def __init__(self):
        self.game = load_system("tablestuck")
        self.characters = {}
        self.fight = None

    def add(self, key, side="party", *, vim=4, fleetness=4, gambit=4, imagination=4, cards=(), **fields):
        specibus = fields.pop("specibus", "Blade-kind")
        fields.setdefault("mode", next(iter(self.game.house.specibi[specibus].modes)))
        who = Character(
            id=key,
            side=side,
            concept=Concept(name=key.title()),
            attributes={"Vim": vim, "Fleetness": fleetness, "Gambit": gambit, "Imagination": imagination},
            specibus=specibus,
            sylladex=[Card(name=name, attribute=attribute, rank=rank) for name, attribute, rank in cards],
            **fields,
        )
        who.vitality, who.mangrit = fields.get("vitality", vial(self.game.house, who)), full_mangrit(who)
        self.characters[key] = who
        return who

    def strife(self, back=()):
        self.fight = Fight(order=list(self.characters), zones=list(columns.ZONES), actions_left=1)
        for key, who in self.characters.items():
            columns.place(self.fight, who, key not in back)

    def play(self, faces=(), seed=0):
        return Play(self.game, self.characters, Stream(seed), self.fight, faces=faces)

    def taped(self, answers=(), faces=(), seed=0):
        tape = Tape(answers=list(answers))
        return TapedPlay(self.game, self.characters, self.fight, seed=seed, number=1, tape=tape, faces=faces)

    def do(self, who, action, faces=(), **args):
        if self.fight:
            self.fight.turn, self.fight.actions_left = self.fight.order.index(who.id), 1
        play = self.play(faces)
        take_action(play, who, Move(action, args))
        assert not play.faces
        return [event for event in play.events if isinstance(event, Roll)]

    def offers(self, who):
        return {action.id: action for action in self.game.actions(self.play(), who)}


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def game(table):
    return table.game
