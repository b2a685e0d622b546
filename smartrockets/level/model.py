"""The level as an immutable value."""

import math
from collections.abc import Collection
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, field_validator

from smartrockets.errors import suggestion
from smartrockets.evolution.algorithm import MAX_SEED, parse_seed
from smartrockets.evolution.options import setting_name
from smartrockets.level.fields import ForceField
from smartrockets.level.goals import Checkpoint, Key, Target
from smartrockets.level.obstacles import Obstacle, Solid, Surface, over_limit
from smartrockets.level.pieces import MAX_PIECES, Bumper, Elitism, Fan, Magnet, Mutation, Piece, Tray
from smartrockets.level.values import (
    MAX_BUDGET,
    MAX_CHECKPOINTS,
    MAX_COORDINATE,
    MAX_FIELDS,
    MAX_FLIGHT_TIME,
    MAX_FORCE,
    MAX_KEYS,
    MAX_OBSTACLES,
    MAX_SIDE,
    AnyCase,
    Force,
    Length,
    Numeric,
    Part,
    Point,
)
from smartrockets.notebook import Drawable
from smartrockets.settings import Settings

VERSION = 1
GENE_TIME = 0.25
STEPS_PER_SECOND = 60
MAX_HINTS = MAX_REFERENCES = 10
DEFAULT_BUDGET = 3000
MAX_MOVES = 1000
MISSION_SETTINGS = Settings(
    population=100, selection="tournament", tournament_size=20, regrow=True, refine=True
)
"""What a mission's `settings` start from."""
_PART_OF = {"tournament_size": "selection", "best_k": "selection"}

Side = Annotated[float, Field(gt=0, le=MAX_SIDE), Numeric]
PieceCount = Annotated[int, Field(ge=0, le=MAX_PIECES), Numeric]
Hint = Annotated[str, Field(max_length=1_000)]
Fuel = Annotated[float, Field(ge=0, le=MAX_COORDINATE), Numeric]
BreederTool = Literal["pick", "cull", "bend"]
ThemeName = Literal[
    "space", "nebula", "aurora", "ice", "ember", "dungeon", "cave", "jungle", "desert", "sea", "station"
]


def _known_setting(text: str) -> str:
    if (name := setting_name(text)) not in Settings.options():
        raise ValueError(f"unknown setting {text!r:.40}; {suggestion(name, Settings.options())}")
    return name


def parse_setting(key: str, value: object) -> tuple[str, Any]:
    """One entry of a level's `settings`, which may also name a preset and a seed."""
    name = setting_name(key)
    if name == "seed":
        return name, parse_seed(value)
    if name == "preset":
        Settings.preset(value)
        return name, setting_name(str(value))
    return name, Settings.parse(name, value)


class Rocket(Part):
    radius: Annotated[float, Field(ge=0.01, le=MAX_SIDE), Numeric] = 6
    thrust: Annotated[float, Field(ge=0, le=10 * MAX_FORCE), Numeric] = Field(
        default=900, description="The push at full throttle, in px/s²."
    )
    damping: Annotated[float, Field(ge=0, le=1), Numeric] = Field(
        default=0.1, description="The share of its velocity that a rocket keeps after one second."
    )
    fuel: Fuel | None = Field(default=None, description="Seconds of full throttle. By default, no limit.")


class Par(Part):
    flights: Annotated[int, Field(ge=1, le=10**12), Numeric] | None = Field(
        default=None, description="Arrive within this many flights for the second star."
    )
    pieces: PieceCount | None = Field(
        default=None, description="On a mission, win with no more pieces than this for the second star."
    )
    time: Length | None = Field(default=None, description="Fly it in this many seconds for the third star.")
    fuel: Fuel | None = Field(default=None, description="Burn no more fuel than this for the third star.")
    within: Annotated[int, Field(ge=1, le=10**12), Numeric] | None = Field(
        default=None, description="The par time counts only if it is met within this many flights."
    )

    def met_by(self, time: float, fuel_used: float) -> bool:
        """Whether an arrival earns the third star, for which it must meet both pars where both are given."""
        if self.time is None and self.fuel is None:
            return False
        in_time = self.time is None or time <= self.time
        # The fuel used is a long sum, whose rounding must not cost a star.
        return in_time and (self.fuel is None or fuel_used <= self.fuel + 1e-9)


class Reference(Part):
    """The score of a known solution, for a player to measure a win against."""

    pieces: PieceCount = 0
    time: Length
    flights: Annotated[int, Field(ge=1, le=MAX_BUDGET), Numeric]


@lru_cache(maxsize=64)
def _opening_settings(
    given: tuple[tuple[str, Any], ...], boosts: tuple[Elitism | Mutation, ...] | None
) -> Settings:
    """Kept, since every frame asks many times over. `boosts` is None for a level that is no mission."""
    if boosts is None:
        return Settings().changed(dict(given))
    settings = MISSION_SETTINGS.changed(dict(given))
    boosted: dict[str, Any] = {
        each.type: min(round(getattr(settings, each.type) + each.adds, 9), 1) for each in boosts
    }
    # The route reads the map, and niches would search it, which is the player's job.
    return settings.changed({**boosted, "route": False, "niches": False})


class Level(Part, Drawable):
    """A Smart Rockets level. Units are pixels, seconds and degrees; the origin is bottom left."""

    version: Annotated[int, Field(ge=1, le=VERSION), Numeric] = VERSION
    name: str = Field(default="", max_length=1_000, description="By default, the file's name.")
    author: str = Field(default="", max_length=1_000)
    description: str = Field(default="", max_length=10_000)
    hint: str = Field(default="", max_length=10_000, description="A sentence shown with the level.")
    hints: tuple[Hint, ...] = Field(
        default=(),
        max_length=MAX_HINTS,
        description="Given one at a time, on request: a nudge first, the answer last.",
    )
    moral: Hint = Field(
        default="", description="Why the answer works. Shown with the last star, or a mission's second."
    )
    theme: Annotated[ThemeName, AnyCase] = Field(default="space", description="Its sky and its rock.")
    size: tuple[Side, Side] = (1280, 720)
    start: Point
    target: Target
    flight_time: Annotated[float, Field(gt=0, le=MAX_FLIGHT_TIME), Numeric] = Field(
        default=8, description="Seconds, rounded up to whole genes of 0.25 s."
    )
    gravity: tuple[Force, Force] = Field(default=(0, 0), description="In px/s². Down is negative.")
    rocket: Rocket = Field(default_factory=Rocket)
    edges: Surface = Field(default="crash", description="What a touch of the level's edge does to a rocket.")
    par: Par = Field(default_factory=Par)
    settings: dict[str, Any] = Field(default={}, description="The settings that the level opens with.")
    adjustable: tuple[Annotated[str, AfterValidator(_known_setting)], ...] | None = Field(
        default=None, description="The settings that may change in a run that earns stars. By default, all."
    )
    max_changes: Annotated[int, Field(ge=1, le=1_000), Numeric] | None = Field(
        default=None, description="How many settings may differ from the level's at once. By default, any."
    )
    usual_seed: Annotated[int, Field(ge=0, le=MAX_SEED), Numeric] | None = Field(
        default=None, description="The seed that the window flies it on. Others earn stars too."
    )
    moves: Annotated[int, Field(ge=0, le=MAX_MOVES), Numeric] | None = Field(
        default=None,
        description="The breeder's moves that keep a run's stars. By default any, or 0 in a lesson.",
    )
    tool: Annotated[BreederTool, AnyCase] = Field(
        default="pick", description="The breeder opens with this tool."
    )
    moved_by: Point = Field(
        default=(0, 0),
        description="How far the obstacles have moved. A blind champion and a pilot face that first.",
    )
    tray: Tray = Field(default_factory=Tray)
    budget: Annotated[int, Field(ge=2, le=MAX_BUDGET), Numeric] = Field(
        default=DEFAULT_BUDGET, description="On a mission, the flights that each seed of a launch may take."
    )
    references: tuple[Reference, ...] = Field(default=(), max_length=MAX_REFERENCES)
    answer: tuple[Piece, ...] = Field(
        default=(), max_length=MAX_PIECES, description="Pieces that win. The last hint offers to place them."
    )
    checkpoints: tuple[Checkpoint, ...] = Field(default=(), max_length=MAX_CHECKPOINTS)
    keys: tuple[Key, ...] = Field(default=(), max_length=MAX_KEYS)
    obstacles: tuple[Obstacle, ...] = Field(default=(), max_length=MAX_OBSTACLES)
    fields: tuple[ForceField, ...] = Field(default=(), max_length=MAX_FIELDS)
    pieces: tuple[Piece, ...] = Field(
        default=(), max_length=MAX_PIECES, description="The pieces from the tray that have been placed."
    )

    @field_validator("settings")
    @classmethod
    def _parse_settings(cls, settings: dict[str, Any]) -> dict[str, Any]:
        parsed, errors = [], []
        for key, value in settings.items():
            try:
                parsed.append(parse_setting(key, value))
            except ValueError as error:
                errors.append(str(error))
        if errors:
            raise ValueError("\n".join(errors))
        return dict(parsed)

    @field_validator("obstacles")
    @classmethod
    def _within_limits(cls, obstacles: tuple[Solid, ...]) -> tuple[Solid, ...]:
        if message := over_limit(obstacles):
            raise ValueError(message)
        return obstacles

    def __hash__(self) -> int:
        return hash((self.size, self.start, self.target, len(self.obstacles)))

    @property
    def genes(self) -> int:
        """The length of a genome."""
        return math.ceil(self.flight_time / GENE_TIME)

    @property
    def counts_fuel(self) -> bool:
        return self.rocket.fuel is not None or self.par.fuel is not None

    @property
    def is_mission(self) -> bool:
        return bool(self.tray.counts())

    @property
    def is_lesson(self) -> bool:
        """It sets a problem, for settings or moves to solve within some flights."""
        posed = bool(self.hints) or self.adjustable is not None
        return posed and self.par.flights is not None and not self.is_mission

    @property
    def has_moving_parts(self) -> bool:
        return any(obstacle.moves for obstacle in self.obstacles)

    @property
    def is_ballistic(self) -> bool:
        """Gravity is stronger than the engines."""
        return math.hypot(*self.gravity) >= self.rocket.thrust

    @property
    def opening_settings(self) -> Settings:
        given = tuple((name, value) for name, value in self.settings.items() if name != "seed")
        boosts = tuple(piece for piece in self.pieces if isinstance(piece, Elitism | Mutation))
        return _opening_settings(given, boosts if self.is_mission else None)

    @property
    def allowed_moves(self) -> int | None:
        """How many of the breeder's moves a run may make and still earn stars. None for any number."""
        if self.moves is None and (self.adjustable is not None or self.par != Par()):
            return 0
        return self.moves

    @property
    def opening_seed(self) -> int | None:
        return self.settings.get("seed")

    def but(self, **changes: Any) -> "Level":
        """A copy with some keys changed. The new values are checked; the geometry is not."""
        return Level.model_validate(vars(self) | changes)

    def built(self) -> "Level":
        """The level with its fans and magnets turned into fields, and its bumpers into obstacles."""
        fields = [piece.field() for piece in self.pieces if isinstance(piece, Fan | Magnet)]
        bumpers = [part for piece in self.pieces if isinstance(piece, Bumper) for part in piece.obstacles()]
        if not (fields or bumpers):
            return self
        rest = tuple(piece for piece in self.pieces if not isinstance(piece, Fan | Magnet | Bumper))
        changes = {
            "fields": (*self.fields, *fields),
            "obstacles": (*self.obstacles, *bumpers),
            "pieces": rest,
        }
        return self.model_copy(update=changes)

    def key_index(self, name: str) -> int | None:
        """The place in `keys` of the key of that name, in any letter case. Pass it an obstacle's `door`."""
        wanted = name.strip().casefold()
        for index, key in enumerate(self.keys):
            if key.name.strip().casefold() == wanted:
                return index
        return None

    def without_words(self) -> "Level":
        """The level without its names, its texts, its theme and the tool that it suggests."""
        obstacles = tuple(
            each.model_copy(update={"name": ""}) if each.name else each for each in self.obstacles
        )
        texts = dict.fromkeys(("name", "author", "description", "hint", "moral"), "")
        words = {**texts, "theme": "space", "tool": "pick"}
        lists = dict.fromkeys(("hints", "references", "answer"), ())
        return self.model_copy(update={**words, **lists, "obstacles": obstacles})

    def course(self) -> "Level":
        """Only what a flight depends on: the level without its words and its lesson."""
        lesson: dict[str, Any] = {
            "settings": {},
            "adjustable": None,
            "max_changes": None,
            "usual_seed": None,
            "moves": None,
            "moved_by": (0, 0),
            "par": Par(),
            "budget": DEFAULT_BUDGET,
        }
        return self.without_words().model_copy(update=lesson)

    def lesson(self) -> tuple[object, ...]:
        """All that decides which stars a flight earns."""
        return self.par, self.budget, self.adjustable, self.max_changes, self.moves, self.opening_settings

    def changes_spent(self, settings: Settings) -> list[str]:
        """The changed settings that count toward `max_changes`. A selection and its size count as one."""
        changed = settings.differences(self.opening_settings)
        names = (
            _PART_OF.get(name, name) for name in changed if not (name in _PART_OF and settings.idle(name))
        )
        return list(dict.fromkeys(names))

    def forbidden(self, settings: Settings) -> list[str]:
        """The changed settings that are not `adjustable`."""
        if self.adjustable is None:
            return []
        return [name for name in settings.differences(self.opening_settings) if name not in self.adjustable]

    def outside_lesson(self, settings: Settings) -> list[str]:
        """The changed settings that cost a run its stars: those forbidden, and those past `max_changes`."""
        forbidden = self.forbidden(settings)
        if self.max_changes is None:
            return forbidden
        allowed = self.with_own(settings, forbidden)
        return [*forbidden, *self.changes_spent(allowed)[self.max_changes :]]

    def with_own(self, settings: Settings, names: Collection[str]) -> Settings:
        """The settings, with some put back as the level opens."""
        own = self.opening_settings.values()
        return settings.changed({name: own[name] for name in own if {name, _PART_OF.get(name)} & set(names)})
