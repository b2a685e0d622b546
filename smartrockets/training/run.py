"""A run joins a level, a controller, an optimiser and a fitness. It knows none of them by name."""

import copy
import os
import time
from typing import Any, Self

import numpy as np

from smartrockets.arrays import Array, Ints
from smartrockets.controllers.controller import Controller
from smartrockets.evolution import Brood, History
from smartrockets.evolution.algorithm import draw_seed, parse_seed
from smartrockets.fitness import Fitness
from smartrockets.flight import Flights, World
from smartrockets.flight.pool import WorkerPool
from smartrockets.level import Level, load_level
from smartrockets.level.model import GENE_TIME
from smartrockets.optimisers.optimiser import Generation, Optimiser, Task
from smartrockets.settings import CONTROLLERS, OPTIMISERS, Settings
from smartrockets.training.champions import Champion, challenged
from smartrockets.training.records import FirstArrival, Tally, history_entries


class Run:
    """Call `step()` for each generation. Without `settings` or `seed`, the level's own are used.

    `workers` is the most cores to use. No result depends on it.
    """

    def __init__(
        self,
        level: Level,
        settings: Settings | None = None,
        seed: int | None = None,
        workers: int | None = None,
    ) -> None:
        seed = level.opening_seed if seed is None else seed
        self.seed = draw_seed() if seed is None else parse_seed(seed)
        self.rng = np.random.default_rng(self.seed)
        self.pool = WorkerPool(workers)
        self._set_up(level, World.of(level), settings or level.opening_settings)
        self.optimiser: Optimiser = OPTIMISERS[self.settings.optimiser]()
        self._latest: Generation | None = None
        self.champions: tuple[Champion, ...] = ()
        """Earlier champions in order, the present one last."""
        self.history, self.tally = History(), Tally()
        self.first_arrival: FirstArrival | None = None
        self.settings_log: tuple[tuple[int, Settings], ...] = ((1, self.settings),)
        """Each set of settings, with the generation from which it held."""
        self.level_changed = False
        """Some of its generations flew another level, or under another lesson."""
        self.helped = False
        """A genome from elsewhere has joined the population."""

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
        began = time.perf_counter()
        brood = self.optimiser.ask(self.task, self._latest)
        flights = self._fly(brood.genomes, brood.parents if self._latest else None)
        scores = self.fitness.scores(flights)
        self.history.record(self.controller.genes, brood.genomes, scores)
        self._take_in(Generation(brood, flights, scores))
        self.tally = self.tally._replace(seconds=self.tally.seconds + time.perf_counter() - began)

    def _fly(self, genomes: Array, parents: Ints | None = None) -> Flights:
        known = None if parents is None else self.latest.flights
        flights = self.controller.fly(genomes, self.pool, known, parents)
        self.tally = self.tally.plus(flights)
        return flights

    def _take_in(self, generation: Generation) -> None:
        self._latest = brood, flights, scores = generation
        best = int(scores.order[0])
        challenger = Champion.of(brood.genomes, flights, best, self.generation, scores.rank[best])
        self.champions = challenged(self.champions, challenger)
        if self.first_arrival is None and self.champion.arrived:
            self.first_arrival = FirstArrival(self.generation, self.tally.flights)
        self.optimiser.tell(self.task, generation)

    def change(self, *, level: Level | None = None, settings: Settings | None = None) -> None:
        """Carry on with another level or other settings, from the next generation."""
        old_level, old_settings = self.level, self.settings
        level, settings = level or old_level, settings or old_settings
        moved = level is not old_level and level.course() != old_level.course()
        self._set_up(level, World.of(level) if moved else self.world, settings)
        if settings != old_settings:
            earlier = tuple(entry for entry in self.settings_log if entry[0] <= self.generation)
            self.settings_log = (*earlier, (self.generation + 1, settings))
        rescore = moved or settings.scoring() != old_settings.scoring()
        if rescore or settings.optimiser != old_settings.optimiser:
            self.optimiser = OPTIMISERS[settings.optimiser]()
        if not self.generation:
            return
        if moved:
            self.history.mark("level changed")
        if settings != old_settings:
            self.history.mark(settings.describe(old_settings))
        self.level_changed |= moved or level.lesson() != old_level.lesson()
        if settings.controller != old_settings.controller:  # the old genomes mean nothing to the new one
            self.champions = ()
            self._fly_again(Brood.new(self.controller.random(self.rng, settings.population)))
        elif rescore:
            brood = self.latest.brood.resized(self.controller.fitted(self.rng, self.latest.brood.genomes))
            champions = self.controller.fitted(self.rng, np.array([each.genome for each in self.champions]))
            self.resume(brood, champions, [each.generation for each in self.champions])

    def resume(self, brood: Brood, champions: Array, generations: list[int]) -> None:
        """Take on a population, and the genomes that were champions in some generations. All are flown."""
        flights = self._fly(champions)
        ranks = self.fitness.scores(flights).rank
        self.champions = ()
        for index, generation in enumerate(generations):
            challenger = Champion.of(champions, flights, index, generation, ranks[index])
            self.champions = challenged(self.champions, challenger)
        self._fly_again(brood)

    def adopt(self, genome: Array) -> None:
        """Put a genome from elsewhere, such as a player's flight, in the place of the worst rocket."""
        brood, _, scores = self.latest
        self.helped = True
        self.history.mark("your flight added")
        self._fly_again(
            brood.with_newcomer(scores.order[-1], self.controller.fitted(self.rng, genome[None])[0])
        )

    def _fly_again(self, brood: Brood) -> None:
        """Replace the latest generation, without counting a new one."""
        flights = self._fly(brood.genomes)
        self._take_in(Generation(brood, flights, self.fitness.scores(flights)))

    def snapshot(self) -> Self:
        """A cheap copy to read from, which later generations leave as it is. It must not be stepped."""
        frozen = copy.copy(self)
        frozen.history = copy.copy(self.history)
        return frozen

    def results(self) -> Self:
        """A snapshot without the population, which is nearly all of a run's memory."""
        light = self.snapshot()
        light._latest, light.optimiser = None, OPTIMISERS[self.settings.optimiser]()
        return light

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
            "history": history_entries(self.history),
        }


def train(
    level: Level | str | os.PathLike[str],
    settings: Settings | None = None,
    *,
    seed: int | None = None,
    generations: int = 100,
    until_arrival: bool = False,
    workers: int | None = None,
) -> Run:
    """Evolve rockets on a level, and return the run, which can be stepped further."""
    run = Run(level if isinstance(level, Level) else load_level(level), settings, seed, workers)
    run.pool.expect(run.settings.population, generations)
    while run.generation < generations and not (until_arrival and run.first_arrival):
        run.step()
    return run
