import pytest

from oracle.campaign.playing import game_from
from oracle.engine import Attempt
from oracle.engine.registry import load_system, system_class
from oracle.engine.tape import Tape
from oracle.solo.command import Command
from oracle.solo.planning import plan
from oracle.solo.proposals import Situation
from oracle.solo.turn import run_turn


class Table:
    """A game held in memory, whose state a test may set and whose checks go as the test says."""

    def __init__(self, system="spindle", seed=1, premise="", plot=True):
        self.game = game_from({"setup": load_system(system).setup.model_dump(mode="json")})
        self.seed, self.number, self.records = seed, 0, {}
        self.opening = self.play("begin", text=premise, data={"plot": plot})

    def record(self, key):
        return self.records.get(key)

    def has_name(self, name):
        return any(record and record.name == name for record in self.records.values())

    @property
    def world(self):
        return self.game.world

    @property
    def now(self):
        return Situation(self.game)

    @property
    def clock(self):
        return self.world.clocks["plan"].filled

    def run(self, command):
        result = run_turn(self.game, command, self, seed=self.seed, number=self.number, tape=Tape(), auto=True)
        self.number += 1
        self.records |= result.records
        return result.report

    def play(self, do, **fields):
        return self.run(Command(do=do, **fields))

    def read(self, text):
        return plan(self.now, text)

    def type(self, text):
        return self.run(self.read(text).command)

    def attempt(self, approach="reason", aim="goal", difficulty="medium", **more):
        return Command(do="check", attempt=Attempt(approach=approach, difficulty=difficulty), aim=aim, **more)

    def check(self, grade, *args, **more):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(system_class(self.game.setup.system), "check", lambda *_: grade)
            return self.run(self.attempt(*args, **more))

    def clear(self, approach="reason"):
        """Win the scene at hand."""
        if self.world.scene.threat:
            self.check("success", aim="threat")
        while self.world.here.obstacle:
            self.check("success", approach)

    def follow_lead(self):
        self.play("travel", target=next(key for key, place in self.world.leads.items() if not place.thread))

    def reach_finale(self):
        while not self.world.in_finale:
            self.clear()
            self.follow_lead()


@pytest.fixture
def new_table():
    return Table


@pytest.fixture
def table():
    return Table()
