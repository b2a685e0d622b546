"""The training loop joins a level, a controller, an optimiser and a fitness. It knows none by name."""

import copy
import time
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

import numpy as np

from smartrockets.arrays import Array, Ints
from smartrockets.controllers.controller import Controller
from smartrockets.evolution import Brood, History, Scores, families
from smartrockets.evolution.algorithm import draw_seed, parse_seed
from smartrockets.evolution.brood import NO_PARENT
from smartrockets.fitness import Fitness
from smartrockets.flight import Flights, World
from smartrockets.flight.pool import WorkerPool
from smartrockets.level import Level, load_level
from smartrockets.level.library import AnyLevel
from smartrockets.level.model import GENE_TIME
from smartrockets.notebook import Drawable
from smartrockets.optimisers.optimiser import Generation, Optimiser, Task
from smartrockets.plugins.parts import require
from smartrockets.settings import CONTROLLERS, OPTIMISERS, Settings
from smartrockets.training.census import NO_CENSUS, counted
from smartrockets.training.champions import Champion, challenged
from smartrockets.training.records import FirstArrival, Tally, history_entries


class TrainingLoop(Drawable):
    """Breeds, flies and scores one generation after another, and keeps their results."""

    def __init__(
        self,
        level: AnyLevel,
        settings: Settings | Mapping[str, Any] | None = None,
        seed: int | None = None,
        workers: int | None = None,
    ) -> None:
        level = load_level(level)
        seed = level.opening_seed if seed is None else seed
        self.seed = draw_seed() if seed is None else parse_seed(seed)
        self.rng = np.random.default_rng(self.seed)
        self.pool = WorkerPool(workers)
        if not isinstance(settings, Settings):
            settings = level.opening_settings.changed(settings or {})
        self._set_up(level, World.of(level), settings)
        self.optimiser: Optimiser = OPTIMISERS[self.settings.optimiser]()
        self.niches = self.optimiser.niches()
        """As of the latest generation. A snapshot shares the optimiser itself, so must not ask that."""
        self._latest: Generation | None = None
        self.champions: tuple[Champion, ...] = ()
        """Earlier champions in order, the present one last."""
        self.history, self.tally = History(), Tally()
        self.first_arrival: FirstArrival | None = None
        self.census = NO_CENSUS
        self.engine: str | None = None
        """The fingerprint of the game that grew it so far; None for this one, and empty where unknown."""

    def __repr__(self) -> str:
        best = (
            f", champion {self.champion.outcome.words} at {self.champion.time:.2f} s"
            if self.champions
            else ""
        )
        return f"<Run of {self.level.name!r}, seed {self.seed}, generation {self.generation}{best}>"

    def _set_up(self, level: Level, world: World, settings: Settings) -> None:
        self.level, self.world, self.settings = level, world, settings
        self.controller: Controller = CONTROLLERS[settings.controller](world, settings)
        self.fitness = Fitness(world, settings)

    @property
    def task(self) -> Task:
        return Task(self.settings, self.controller, self.fitness, self.history, self.rng)

    @property
    def generation(self) -> int:
        return len(self.history)

    @property
    def latest(self) -> Generation:
        if self._latest is None:
            raise ValueError("no generation has flown yet")
        return self._latest

    @property
    def champion(self) -> Champion:
        if not self.champions:
            raise ValueError("there is no champion before the first generation")
        return self.champions[-1]

    @property
    def flight_time(self) -> float:
        return self.controller.flight_genes * GENE_TIME

    def step(self) -> None:
        """Breed, fly and score one generation."""
        require(self.settings)
        began = time.perf_counter()
        try:
            self._next_generation()
        except (
            BaseException
        ):  # random numbers have been drawn for nothing, so the seed no longer repeats the run
            self.engine = ""
            raise
        self.tally = self.tally._replace(seconds=self.tally.seconds + time.perf_counter() - began)

    def _breed(self) -> Brood:
        return self.optimiser.ask(self.task, self._latest)

    def _next_generation(self) -> None:
        brood = self._breed()
        flights = self._fly(brood.genomes, brood.parents if self._latest else None)
        scores = self.fitness.scores(flights)
        self.history.record(self.controller.genes, brood.genomes, scores)
        brood = replace(brood, lines=self._lines_of(brood, flights, scores))
        self.census = counted(self.census, self.generation, brood.lines, flights.last)
        self._take_in(Generation(brood, flights, scores))

    def _founders(self, flights: Flights, scores: Scores) -> Array:
        """Lines for rockets without parents. Those that flew the same way are one family."""
        return families.founded(self.generation, scores, np.angle(flights.last - self.world.start))

    def _lines_of(self, brood: Brood, flights: Flights, scores: Scores) -> Array:
        if (brood.parents == NO_PARENT).any():
            return self._founders(flights, scores)
        last = self.latest.brood.lines
        return families.descended(self.generation, brood, scores, last, self.optimiser.elders())

    def _fly(self, genomes: Array, parents: Ints | None = None) -> Flights:
        known = None if parents is None else self.latest.flights
        flights = self.controller.fly(genomes, self.pool, known, parents)
        self.tally = self.tally.plus(flights)
        return flights

    def _take_in(self, generation: Generation) -> None:
        self._latest = brood, flights, scores = generation
        ranks = scores.champion_rank
        best = int(ranks.argmax())
        challenger = Champion.of(brood.genomes, flights, best, self.generation, ranks[best], brood.lines)
        self.champions = challenged(self.champions, challenger)
        if self.first_arrival is None and self.champion.arrived:
            self.first_arrival = FirstArrival(self.generation, self.tally.flights)
        self.optimiser.tell(self.task, generation)
        self.niches = self.optimiser.niches()

    def _fly_again(self, brood: Brood) -> None:
        """Replace the latest generation, without counting a new one."""
        flights = self._fly(brood.genomes)
        scores = self.fitness.scores(flights)
        if not len(brood.lines):
            brood = replace(brood, lines=self._founders(flights, scores))
        self._take_in(Generation(brood, flights, scores))

    def snapshot(self) -> Self:
        """A cheap copy to read from, which later generations leave as it is. It must not be stepped."""
        frozen = copy.copy(self)
        frozen.history = copy.copy(self.history)
        return frozen

    def history_table(self) -> list[dict[str, Any]]:
        """A row for each generation, under the names of `train --json`, ready for pandas."""
        return history_entries(self.history)

    def report(self) -> dict[str, Any]:
        """The run as plain data: what `train --json` prints."""
        return {
            "level": self.level.name,
            "seed": self.seed,
            "settings": self.settings.values(),
            "generations": self.generation,
            **self.tally._asdict(),
            "first_arrival": self.first_arrival and self.first_arrival._asdict(),
            "champion": self.champion.report(),
            "history": self.history_table(),
        }
