"""The state of a campaign. It stays small: what the story has left behind lives on only as records."""

from typing import Generic, Literal

from pydantic import BaseModel, ConfigDict, Field

from oracle.engine import Approach, Difficulty, Fight, Setup
from oracle.engine.play import S

Route = Literal["force", "wit", "talk"]
Ending = Literal["won", "lost"]
ATTITUDES = ("hostile", "wary", "neutral", "friendly", "devoted")
PLAN = "plan"  # the id of the villain's clock


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Person(Part):
    """Someone in the cast. Their name and nature are on the sheet of the same id."""

    sentence: str = ""
    mannerism: str = ""
    secret: str = ""
    secret_known: bool = False
    want: str = ""
    asked: bool = False  # they have told the party what they want
    attitude: int = Field(0, ge=-2, le=2)
    faction: str = ""
    place: str = ""
    ties: dict[str, str] = {}  # another person's id, and a verb phrase that their name completes
    agenda: int = 0  # steps taken offstage towards their motivation
    seen: int = 0  # the last scene that they were in
    notes: str = ""

    @property
    def feeling(self) -> str:
        return ATTITUDES[self.attitude + 2]


class Way(Part):
    approach: Approach
    text: str
    difficulty: Difficulty = "medium"
    used: bool = False


class Obstacle(Part):
    """It is cleared at `need` successes, and lost at `limit` failures."""

    text: str
    kind: str
    goal: str
    ways: list[Way]
    cleared: str
    person: str = ""
    need: int = 2
    progress: int = 0
    limit: int = 2
    failures: int = 0
    opened: bool = False


class Place(Part):
    name: str = Field(min_length=1)
    terrain: str = ""
    zones: list[str] = []
    features: list[str] = []
    senses: list[str] = []
    links: list[str] = []
    visited: bool = False
    searched: bool = False
    obstacle: Obstacle | None = None
    thread: str = ""  # what clearing the obstacle advances, if not the plot
    tried: dict[Approach, int] = {}
    seen: int = 0
    notes: str = ""


class Item(Part):
    name: str = Field(min_length=1)
    use: Approach | Literal["heal", "valuable", ""] = ""
    notes: str = ""


class Thread(Part):
    name: str = Field(min_length=1)
    kind: Literal["motivation", "favour", "cure", "own"] = "own"
    about: str = ""  # the id of a character
    ailment: str = ""
    progress: int = Field(0, ge=0)
    need: int = Field(1, ge=1, le=12)
    notes: str = ""


class Clock(Part):
    name: str = Field(min_length=1)
    filled: int = Field(0, ge=0, le=24)
    segments: int = Field(6, ge=2, le=24)


class Threat(Part):
    """Opponents who are here, whether or not blows have been struck."""

    foes: list[str]
    group: str
    band: str = ""
    win_chance: float | None = None
    breaking_point: int = 0
    truce: Approach = "presence"
    sought: bool = False  # the player picked this fight, so it earns nothing


class Scene(Part):
    number: int = 0
    place: str = ""
    people: list[str] = []
    opening: Literal["expected", "altered", "interrupted"] = "expected"
    threat: Threat | None = None
    talked: list[str] = []
    readied: Approach | None = None  # a tool is in hand for the next such attempt


class Truth(Part):
    text: str
    edge: Route
    clues: list[str]
    found: int = 0

    @property
    def known(self) -> bool:
        return self.found >= len(self.clues)


class Faction(Part):
    name: str
    aim: str


class Adventure(Part):
    title: str
    plan: str
    villain: str
    omens: list[str]
    doom: str
    saved: str
    factions: list[Faction]
    truths: list[Truth]
    lair: Place
    finale: str = ""  # the lair's id, once it is on the map
    omens_seen: int = 0
    threats_met: int = 0
    deeds: list[str] = []
    ending: Ending | None = None
    epilogue: list[str] = []

    @property
    def act(self) -> int:
        return min(3, 1 + sum(truth.known for truth in self.truths))

    def knows(self, route: Route) -> bool:
        return any(truth.known and truth.edge == route for truth in self.truths)


class World(Part):
    setting: str = ""  # its name and blurb, for the narrator
    hero: str = ""
    tension: int = Field(3, ge=1, le=9)
    scene: Scene = Scene()
    adventure: Adventure | None = None
    people: dict[str, Person] = {}
    places: dict[str, Place] = {}
    items: dict[str, Item] = {}
    threads: dict[str, Thread] = {}
    clocks: dict[str, Clock] = {}
    idled: int = 0  # rest and healing not yet charged to the villain's clock
    rested_at: int = 0  # the scene of the last long rest
    cleared: int = 0
    session_due: bool = False
    last_id: int = 0
    said: dict[str, int] = {}  # how often each kind of story line has been used
    used: list[str] = []  # recent table entries, not to be drawn again yet

    @property
    def here(self) -> Place:
        return self.places[self.scene.place]

    @property
    def plot(self) -> Adventure | None:
        """The adventure, while it lasts."""
        return self.adventure if self.adventure and not self.adventure.ending else None

    @property
    def in_finale(self) -> bool:
        return self.plot is not None and self.plot.finale == self.scene.place

    @property
    def leads(self) -> dict[str, Place]:
        """Other places where something waits."""
        return {key: place for key, place in self.places.items() if place.obstacle and key != self.scene.place}


class Game(Part, Generic[S]):
    setup: Setup
    own_dice: bool = False
    characters: dict[str, S] = {}
    fight: Fight | None = None
    world: World = World()

    @property
    def hero(self) -> S:
        return self.characters[self.world.hero]

    @property
    def party(self) -> list[S]:
        return [sheet for sheet in self.characters.values() if sheet.side == "party"]
