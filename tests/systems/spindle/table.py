"""Characters and a scripted table for Spindle's tests."""

from oracle.dice import Stream
from oracle.engine import Attempt, Concept, Fight, Move, Play, Roll
from oracle.engine.fights import take_action
from oracle.engine.params import accept_all
from oracle.engine.registry import load_system
from oracle.systems.spindle.sheet import Character, Specialization

STANDARD = ["Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"]


def hero(scores=(0, 0, 0, 0, 0, 4), level=1, **fields):
    """A player's character with no energy unless it is given."""
    fields = {"id": "ada", "player": True, "resilience": 2 * level} | fields
    concept = Concept(name=fields["id"].title(), flaw="takes risks")
    return Character(concept=concept, level=level, abilities=dict(zip(STANDARD, scores, strict=True)), **fields)


def foe(scores=(0, 0, 0, 0, 0, 4), level=1, **fields):
    return hero(scores, level, **{"id": "brute", "player": False, "side": "foes", "rank": "regular"} | fields)


def petrichor(**fields):
    acrobatics = Specialization(name="Acrobatics", ability="Dexterity")
    return hero((-3, 3, -1, 1, 1, 3), specializations=[acrobatics], **fields)


class Table(Play):
    """Players give the scripted answers, and then the suggested ones. The first character acts."""

    def __init__(self, *characters, faces=(), answers=(), zones=None, game=None, **options):
        game = game or load_system("spindle", options=options)
        super().__init__(game, {who.id: who for who in characters}, Stream(1), faces=faces)
        self.actor, self.answers, self.asked = characters[0], list(answers), []
        if zones:
            positions = dict(zip(self.characters, zones, strict=True))
            order = list(self.characters)
            self.fight = Fight(order=order, zones=["gate", "yard", "roof"], positions=positions, actions_left=2)

    def asks(self, who):
        return who.player

    def ask(self, who, question, showing=None):
        if not who.player:
            return question.default
        self.asked.append(question)
        return question.accept(self.answers.pop(0) if self.answers else question.default)

    def proposal(self, attempt, **changes):
        return accept_all(self.system.propose(self, self.actor, attempt), changes)

    def check(self, approach="force", knacks=(), opponent=None, **changes):
        attempt = Attempt(approach=approach, knacks=list(knacks), opponent=opponent)
        self.system.check(self, self.actor, attempt, self.proposal(attempt, **changes))
        return self.rolls[-1]

    def do(self, action, **args):
        take_action(self, self.actor, Move(action, args))
        return self.rolls[-1] if self.rolls else None

    def offered(self):
        return [action.id for action in self.system.actions(self, self.actor)]

    @property
    def rolls(self):
        return [event for event in self.events if isinstance(event, Roll)]


def duel(*faces, attacker=None, defender=None, **more):
    """One attack at +0 against +0, unless the characters say otherwise."""
    attacker, defender = attacker or hero(level=2), defender or foe(level=2)
    play = Table(attacker, defender, faces=faces, zones=(0, 0), **more)
    play.do("attack", using="Strength")
    return play, attacker, defender
