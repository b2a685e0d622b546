"""The pieces that a player places on a mission, and the tray that they come from."""

import cmath
import math
import re
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Discriminator, Field, Tag, model_validator

from smartrockets.level.fields import Attractor, Wind
from smartrockets.level.obstacles import Circle, Wall
from smartrockets.level.values import MAX_CHECKPOINTS, Coordinate, Numeric, Part, Point, type_of

MAX_OF_A_KIND = 20
MAX_PIECES = 5 * MAX_OF_A_KIND + 2


def _pair(point: complex) -> Point:
    return point.real, point.imag


class Placed(Part):
    """A piece that stands somewhere in the level."""

    label: ClassVar[str]
    radius: ClassVar[float]
    """Of the circle that it acts in or, for a fan or a bumper, that holds its body."""
    center: Point

    @property
    def place(self) -> complex:
        return complex(*self.center)


class Beacon(Placed):
    """Fitness leads through the beacons, in order. One that covers a key leads to that key."""

    label, radius = "beacon", 40
    type: Literal["beacon"]
    after: Annotated[int, Field(ge=0, le=MAX_CHECKPOINTS), Numeric] | None = Field(
        default=None,
        description="How many checkpoints come before it. By default, what makes the way shortest.",
    )


class NoGo(Placed):
    """A flight earns nothing from the moment that it enters this zone."""

    label, radius = "no-go zone", 120
    type: Literal["no_go"]


class Fan(Placed):
    """Blows rockets along a strip in front of it."""

    label, radius = "fan", 45
    length: ClassVar[float] = 280
    force: ClassVar[float] = 1100
    type: Literal["fan"]
    angle: Coordinate = Field(
        default=0, description="The way that it blows. Degrees; 0 is right and 90 is up."
    )

    @property
    def heading(self) -> complex:
        return cmath.rect(1, math.radians(self.angle))

    def field(self) -> Wind:
        return Wind.model_construct(
            type="wind",
            center=_pair(self.place + self.heading * self.length / 2),
            size=(self.length, 2 * self.radius),
            force=_pair(self.heading * self.force),
            angle=self.angle,
        )


class Bumper(Placed):
    """A bar that rockets bounce off, between two posts that they crash on.

    Without the posts, evolution finds every angle on the bar's round ends, and its tilt does not matter.
    """

    label, radius = "bumper", 60
    post_radius: ClassVar[float] = 9
    type: Literal["bumper"]
    angle: Coordinate = Field(default=0, description="Degrees, counter-clockwise; 0 is level.")

    def bar(self) -> Wall:
        half = cmath.rect(self.radius, math.radians(self.angle))
        ends = _pair(self.place - half), _pair(self.place + half)
        return Wall.model_construct(type="wall", points=ends, thickness=16, surface="bounce")

    def obstacles(self) -> tuple[Wall | Circle, ...]:
        bar = self.bar()
        posts = [
            Circle.model_construct(type="circle", center=end, radius=self.post_radius) for end in bar.points
        ]
        return bar, *posts


class Magnet(Placed):
    """Pulls rockets toward itself, through rock too."""

    label, radius = "magnet", 220
    strength: ClassVar[float] = 1200
    type: Literal["magnet"]

    def field(self) -> Attractor:
        return Attractor(type="attractor", center=self.center, radius=self.radius, strength=self.strength)


class Boost(Part):
    """A piece that stands nowhere. It adds to the setting that its type names."""

    label: ClassVar[str]
    adds: ClassVar[float]


class Elitism(Boost):
    """The best rockets are copied unchanged, so that none is lost."""

    label, adds = "elitism", 0.1
    type: Literal["elitism"]


class Mutation(Boost):
    """More children try something new."""

    label, adds = "mutation", 0.02
    type: Literal["mutation"]


AnyPiece = Beacon | NoGo | Fan | Bumper | Magnet | Elitism | Mutation
PIECES: dict[str, type[AnyPiece]] = {
    "beacon": Beacon,
    "no_go": NoGo,
    "fan": Fan,
    "bumper": Bumper,
    "magnet": Magnet,
    "elitism": Elitism,
    "mutation": Mutation,
}


def _kind(name: object) -> str:
    """The type that a name stands for. The no-go zone has many spellings."""
    return re.sub(r"^no[-_ ]?go([-_ ]?zone)?$", "no_go", str(name).strip().lower())


def _respelled(piece: Any) -> Any:
    if not isinstance(piece, dict):
        return piece
    return {key: _kind(value) if _kind(key) == "type" else value for key, value in piece.items()}


Piece = Annotated[
    Annotated[Beacon, Tag("beacon")]
    | Annotated[NoGo, Tag("no_go")]
    | Annotated[Fan, Tag("fan")]
    | Annotated[Bumper, Tag("bumper")]
    | Annotated[Magnet, Tag("magnet")]
    | Annotated[Elitism, Tag("elitism")]
    | Annotated[Mutation, Tag("mutation")],
    Discriminator(type_of),
    BeforeValidator(_respelled),
]
Layout = tuple[AnyPiece, ...]
"""The pieces that a player has placed. The beacons among them lead in this order."""

_Count = Annotated[int, Field(ge=0, le=MAX_OF_A_KIND), Numeric]
_One = Annotated[int, Field(ge=0, le=1), Numeric]


class Tray(Part):
    """How many of each piece the player may place. A level with any is a mission."""

    beacon: _Count = 0
    no_go: _Count = 0
    fan: _Count = 0
    bumper: _Count = 0
    magnet: _Count = 0
    elitism: _One = 0
    mutation: _One = 0
    total: Annotated[int, Field(ge=1, le=MAX_PIECES), Numeric] | None = Field(
        default=None, description="The most pieces that one launch may use. By default, all of them."
    )

    @model_validator(mode="before")
    @classmethod
    def _respell(cls, data: Any) -> Any:
        return {_kind(key): count for key, count in data.items()} if isinstance(data, dict) else data

    def counts(self) -> dict[str, int]:
        """The types that it holds, and how many of each."""
        return {kind: getattr(self, kind) for kind in PIECES if getattr(self, kind)}

    @property
    def allowed(self) -> int:
        """The most pieces that one launch may use."""
        held = sum(self.counts().values())
        return min(held, self.total or held)

    @property
    def changes_physics(self) -> bool:
        return bool(self.fan or self.bumper or self.magnet)
