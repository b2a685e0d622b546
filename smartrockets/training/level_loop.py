"""The training loop on one level, where there are champions, families and a first arrival to keep."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from smartrockets.arrays import Array
from smartrockets.compiled.library import clock
from smartrockets.evolution import Brood, Scores, families
from smartrockets.evolution.brood import NO_PARENT
from smartrockets.flight import Flights, Heritage, World
from smartrockets.level import load_level
from smartrockets.level.library import AnyLevel
from smartrockets.level.model import GENE_TIME
from smartrockets.notebook import Drawable
from smartrockets.optimisers.optimiser import Generation
from smartrockets.plugins.parts import require
from smartrockets.settings import Settings
from smartrockets.training.census import NO_CENSUS, counted
from smartrockets.training.champions import Champion, challenged
from smartrockets.training.loop import TrainingLoop
from smartrockets.training.records import FirstArrival, Tally, history_entries


class LevelLoop(TrainingLoop, Drawable):
    def __init__(
        self,
        level: AnyLevel,
        settings: Settings | Mapping[str, Any] | None = None,
        seed: int | None = None,
        workers: int | None = None,
    ) -> None:
        self.level = level = load_level(level)
        if not isinstance(settings, Settings):
            settings = level.opening_settings.changed(settings or {})
        super().__init__(World.of(level), settings, level.opening_seed if seed is None else seed, workers)
        self.first_settings = settings
        self.niches = self.optimiser.niches()
        """As of the latest generation. A snapshot shares the optimiser itself, so must not ask that."""
        self.champions: tuple[Champion, ...] = ()
        """Earlier champions in order, the present one last."""
        self.tally = Tally()
        self.first_arrival: FirstArrival | None = None
        self.census = NO_CENSUS
        self.engine: str | None = None
        """The fingerprint of the game that grew it so far; None for this one, and empty where unknown."""

    def __repr__(self) -> str:
        best = ""
        if self.champions:
            best = f", champion {self.champion.outcome.words} at {self.champion.time:.2f} s"
        return f"<Run of {self.level.name!r}, seed {self.seed}, generation {self.generation}{best}>"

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
        began = clock()
        try:
            super().step()
        except BaseException:
            # Random numbers have been drawn for nothing, so the seed no longer repeats the run.
            self.engine = ""
            raise
        self.tally = self.tally._replace(seconds=self.tally.seconds + clock() - began)

    def _try(self, brood: Brood) -> Generation:
        heritage = self._latest and Heritage(self._latest.flights, brood.parents, self.optimiser.head_start)
        flights = self._fly(brood.genomes, heritage)
        scores, number = self.fitness.scores(flights), self.generation + 1
        if (brood.parents == NO_PARENT).any():
            lines = self._founders(number, flights, scores)
        else:
            lines = families.descended(
                number, brood, scores, self.latest.brood.lines, self.optimiser.elders()
            )
        self.census = counted(self.census, number, lines, flights.last)
        return Generation(replace(brood, lines=lines), flights, scores)

    def _founders(self, generation: int, flights: Flights, scores: Scores) -> Array:
        """Lines for rockets without parents. Those that flew the same way are one family."""
        return families.founded(generation, scores, np.angle(flights.last - self.world.start))

    def _fly(self, genomes: Array, heritage: Heritage | None = None) -> Flights:
        flights = self.controller.fly(genomes, self.pool, heritage)
        self.tally = self.tally.plus(flights)
        return flights

    def _take_in(self, generation: Generation) -> None:
        brood, flights, scores = generation
        ranks = scores.champion_rank
        best = int(ranks.argmax())
        if not self.champions or ranks[best] > self.champion.rank:
            challenger = Champion.of(brood.genomes, flights, best, self.generation, ranks[best], brood.lines)
            self.champions = challenged(self.champions, challenger)
        if self.first_arrival is None and self.champion.arrived:
            self.first_arrival = FirstArrival(self.generation, self.tally.flights)
        super()._take_in(generation)
        self.niches = self.optimiser.niches()

    def _fly_again(self, brood: Brood) -> None:
        """Replace the latest generation, without counting a new one."""
        flights = self._fly(brood.genomes)
        scores = self.fitness.scores(flights)
        if not len(brood.lines):
            brood = replace(brood, lines=self._founders(self.generation, flights, scores))
        self._take_in(Generation(brood, flights, scores))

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
