"""The player's stars and best flights."""

from collections.abc import Callable

from pydantic import BaseModel, Field

from smartrockets.files import data_folder
from smartrockets.game.stars import NO_STARS, Stars, earned
from smartrockets.store.versioned import VERSION, SharedFile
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

    def merged(self, other: "Record") -> "Record":
        better = other if other.time < self.time else self
        if self.fuel is not None and self.stars[2] != other.stars[2]:  # a faster flight may burn too much
            better = self if self.stars[2] else other
        stars = tuple(mine or theirs for mine, theirs in zip(self.stars, other.stars))
        return better.model_copy(update={"stars": stars, "flights": min(self.flights, other.flights)})


class _Records(BaseModel):
    version: int = VERSION
    levels: dict[str, Record] = {}


class Progress:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self.document = SharedFile(data_folder() / "progress.json", _Records, warn)
        for spare in self.document.spares():
            for key, record in spare.levels.items():
                self._keep(key, record)

    def get(self, key: str) -> Record | None:
        return self.document.value.levels.get(key)

    def note(self, key: str, run: Run) -> None:
        """Keep whatever the run has done better than before."""
        if not any(stars := earned(run)) or run.first_arrival is None:
            return
        champion, flights = run.champion, run.first_arrival.flights
        fuel = None if run.level.par.fuel is None else champion.fuel_used
        genome = champion.genes.tolist()
        self._keep(key, Record(stars=stars, flights=flights, time=champion.time, genome=genome, fuel=fuel))

    def _keep(self, key: str, new: Record) -> None:
        def merge(records: _Records) -> None:
            records.levels[key] = records.levels.get(key, new).merged(new)

        old = self.get(key)
        if old is None or old.merged(new) != old:
            self.document.update(merge)
