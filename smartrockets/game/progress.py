"""The player's stars and best flights."""

from collections.abc import Callable

from pydantic import BaseModel, Field

from smartrockets.files import data_folder
from smartrockets.game.stars import NO_STARS, Stars, earned, either, launch_stars
from smartrockets.level import Level
from smartrockets.level.pieces import Layout, Piece
from smartrockets.level.placing import piece_errors
from smartrockets.store.versioned import VERSION, SharedFile
from smartrockets.training.launching import Launch
from smartrockets.training.run import Run


class Record(BaseModel):
    stars: Stars = NO_STARS
    flights: int
    """The fewest that a first arrival took."""
    time: float
    genome: list[tuple[float, float, float]] = Field(max_length=480)
    """The flight that took that time."""
    fuel: float | None = None
    """What that flight burnt, where the level has a par in fuel."""
    fewest: tuple[Piece, ...] | None = None
    fastest: tuple[Piece, ...] | None = None
    """On a mission, the winning layout with the fewest pieces, and the one that took that time."""

    @property
    def was_given(self) -> bool:
        """The mission has been won only with an answer that was placed for the player."""
        return self.fastest is not None and self.fewest is None

    def flown_on(self, level: Level) -> Level:
        """The level as its flight found it: a mission has the pieces in place, unless it has been remade."""
        if self.fastest is None or any(piece_errors(level.model_copy(update={"pieces": self.fastest}))):
            return level
        return level.but(pieces=self.fastest)

    def is_only_of(self, run: Run) -> bool:
        """It says nothing that the run does not."""
        flights = run.first_arrival and run.first_arrival.flights
        return (self.stars, self.flights, self.time) == (earned(run), flights, run.champion.time)

    def merged(self, other: "Record") -> "Record":
        better = other if (other.was_given, other.time) < (self.was_given, self.time) else self
        if self.fuel is not None and self.stars[2] != other.stars[2]:  # a faster flight may burn too much
            better = self if self.stars[2] else other
        stars = either(self.stars, other.stars)
        layouts = [each.fewest for each in (self, other) if each.fewest is not None]
        best = {"flights": min(self.flights, other.flights), "fewest": min(layouts, key=len, default=None)}
        return better.model_copy(update={"stars": stars, **best})


class HandFlight(BaseModel):
    """The player's fastest arrival by hand."""

    time: float
    genome: list[tuple[float, float, float]] = Field(max_length=480)


class _Records(BaseModel):
    version: int = VERSION
    levels: dict[str, Record] = {}
    layouts: dict[str, tuple[Piece, ...]] = {}
    """The pieces as the player last left them on each mission."""
    hints: dict[str, int] = {}
    """How many the player has asked for on each mission."""
    by_hand: dict[str, HandFlight] = {}


def _record(run: Run, stars: Stars, flights: int) -> Record:
    champion = run.champion
    fuel = None if run.level.par.fuel is None else champion.fuel_used
    return Record(stars=stars, flights=flights, time=champion.time, genome=champion.genes.tolist(), fuel=fuel)


class Progress:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self.document = SharedFile(data_folder() / "progress.json", _Records, warn)
        for spare in self.document.spares():
            for key, record in spare.levels.items():
                self._keep(key, record)
            for key, flight in spare.by_hand.items():
                self.note_by_hand(key, flight)

    def get(self, key: str) -> Record | None:
        return self.document.value.levels.get(key)

    def note(self, key: str, run: Run) -> None:
        """Keep whatever the run has done better than before."""
        if not any(stars := earned(run)) or run.first_arrival is None:
            return
        self._keep(key, _record(run, stars, run.first_arrival.flights))

    def note_launch(self, key: str, launch: Launch, *, given: bool = False) -> None:
        """Keep whatever the launch has done better than before. Stars add up from launch to launch."""
        if launch.flights is not None and not (given and self.get(key)):
            record = _record(launch.shown.run, launch_stars(launch, given=given), launch.flights)
            pieces = launch.level.pieces
            of_the_launch = {"time": launch.time, "fewest": None if given else pieces, "fastest": pieces}
            self._keep(key, record.model_copy(update=of_the_launch))

    def by_hand(self, key: str) -> HandFlight | None:
        return self.document.value.by_hand.get(key)

    def note_by_hand(self, key: str, flight: HandFlight) -> None:
        """Keep an arrival by hand, if it is the fastest."""

        def merge(records: _Records) -> None:
            records.by_hand[key] = min(records.by_hand.get(key, flight), flight, key=lambda each: each.time)

        old = self.by_hand(key)
        if old is None or flight.time < old.time:
            self.document.update(merge)

    def layout(self, key: str) -> Layout:
        return self.document.value.layouts.get(key, ())

    def keep_layout(self, key: str, pieces: Layout) -> None:
        if pieces != self.layout(key):
            self.document.update(lambda records: records.layouts.update({key: pieces}))

    def hints_given(self, key: str) -> int:
        return self.document.value.hints.get(key, 0)

    def keep_hints_given(self, key: str, count: int) -> None:
        self.document.update(lambda records: records.hints.update({key: count}))

    def _keep(self, key: str, new: Record) -> None:
        def merge(records: _Records) -> None:
            records.levels[key] = records.levels.get(key, new).merged(new)

        old = self.get(key)
        if old is None or old.merged(new) != old:
            self.document.update(merge)
