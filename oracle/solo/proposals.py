"""What a command would do, worked out without doing it: its odds, its stakes and the parts that can be changed."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from oracle.dice import Stream
from oracle.engine import Action, Move, Param, Play, Sheet, System
from oracle.engine.params import accept_all
from oracle.engine.registry import system_for
from oracle.engine.system import chance_of
from oracle.solo import conflict, finale, places, scenes
from oracle.solo.command import Command
from oracle.solo.master import actor_of
from oracle.solo.questions import CHANCES
from oracle.solo.stakes import stakes_of
from oracle.solo.world import Game

# The middle of each band, for a fight whose opponents are not yet drawn.
_BAND_CHANCE = {"easy": 95, "medium": 80, "hard": 60, "deadly": 38}
_WAITING = {"social": "someone to win over", "hazard": "a danger to get through", "exploration": "something to find"}


@dataclass(frozen=True)
class Proposal:
    command: Command
    summary: str = ""  # the roll, or else what it does, in a line
    chance: Fraction | None = None
    win: str = ""
    lose: str = ""
    reasons: list[str] = field(default_factory=list)
    params: list[Param] = field(default_factory=list)  # their values go in `command.args`
    alternatives: list["Proposal"] = field(default_factory=list)

    @property
    def weighty(self) -> bool:
        """Whether the player should see it before it is played."""
        return self.command.do in ("check", "attack", "act") or self.chance is not None or bool(self.lose)


class Situation:
    """A game to look at. Nothing here changes it or rolls one of its dice."""

    def __init__(self, game: Game[Any]) -> None:
        self.game, self.world = game, game.world
        self.system: System[Any] = system_for(game.setup)
        self.play: Play[Any] = Play(self.system, game.characters, Stream(0), game.fight, telling=False)

    def actor(self, key: str = "") -> Sheet:
        return actor_of(self.play, self.world, Command(do="story", actor=key))

    def actions(self, key: str = "") -> list[Action]:
        """The game's own actions that are open to a character."""
        actor = self.actor(key)
        return self.system.actions(self.play, actor) if self.system.status(actor) == "up" else []

    def propose(self, command: Command) -> Proposal:
        actor = self.actor(command.actor)
        if command.do == "check":
            return self._check(actor, command)
        if command.do == "attack":
            return self._attack(actor, command)
        if command.do == "act":
            return self._action(actor, command, Move(command.action, command.args))
        if command.do == "ask" and command.likelihood:
            return Proposal(command, "Ask the oracle: yes or no", Fraction(CHANCES[command.likelihood], 100))
        if command.do == "travel":
            return self._travel(command)
        if command.do == "rest":
            cost = "the villain's plan advances" if command.long else "the villain gains a little time"
            return Proposal(command, f"{'Long' if command.long else 'Short'} rest{f': {cost}' * bool(self.world.plot)}")
        summaries = {
            "talk": "Talk: no roll",
            "use": "Use it up: no roll",
            "session": "Refreshes whatever the game renews each session",
            "sequel": "A new adventure, with the same cast and loose ends",
        }
        return Proposal(command, summaries.get(command.do, ""))

    def _check(self, actor: Sheet, command: Command) -> Proposal:
        stakes = stakes_of(self.game, actor, command)
        params = self.system.propose(self.play, actor, stakes.attempt)
        args = accept_all(params, command.args)
        summary = self.system.describe(self.play, actor, stakes.attempt, args)
        chance = chance_of(self.system.odds(self.play, actor, stakes.attempt, args))
        return Proposal(command, summary, chance, stakes.win, stakes.lose, stakes.reasons, params)

    def _action(self, actor: Sheet, command: Command, move: Move) -> Proposal:
        action = next((action for action in self.actions(command.actor) if action.id == move.action), None)
        if action is None:
            return Proposal(command, "That is not possible just now")
        move = Move(action.id, accept_all(action.params, move.args))
        odds = self.system.action_odds(self.play, actor, move)
        target = self.game.characters.get(move.args.get("target", ""))
        summary = f"{action.label}: {target.name}" if target else action.label
        reasons = [action.help] if action.help else []
        shown = command.model_copy(update={"action": action.id, "args": move.args})
        return Proposal(shown, summary, chance_of(odds) if odds else None, reasons=reasons, params=action.params)

    def _attack(self, actor: Sheet, command: Command) -> Proposal:
        world, threat = self.world, self.world.scene.threat
        if self.game.fight:
            if blow := conflict.blow_at(self.play, actor, command.target, command.action):
                return self._action(actor, command, Move(blow.action, blow.args | command.args))
            return Proposal(command, "Get into position, then attack")
        if world.in_finale:
            band = finale.fight_band(world)
            chance = Fraction(_BAND_CHANCE[band], 100)
            return Proposal(
                command, f"The last fight: {band}", chance, "you win the adventure", "the adventure is lost"
            )
        lose = "you are at their mercy"
        if threat and threat.win_chance is not None:
            chance = Fraction(round(threat.win_chance * 100), 100)
            return Proposal(command, f"Start a fight with {threat.group}", chance, "the spoils", lose)
        target = self.game.characters.get(command.target)
        return Proposal(command, f"Start a fight with {target.name}" if target else "Start a fight", lose=lose)

    def _travel(self, command: Command) -> Proposal:
        world = self.world
        place = world.places.get(command.target)
        if place is None:
            return Proposal(command, "Go somewhere new")
        if world.plot and command.target == world.plot.finale:
            return Proposal(command, "The finale: there is no turning back")
        summary = "Travel"
        if thread := world.threads.get(place.thread):
            summary = f"A detour. {thread.name}"
        elif place.obstacle:
            summary = f"A lead: {_WAITING.get(place.obstacle.kind, 'something waits there')}"
        if world.plot and scenes.costs_time(place, places.distance(world, command.target)):
            summary += " (the villain's plan advances)"
        return Proposal(command, summary)
