"""A run joins a level, a controller, an optimiser and a fitness. It knows none of them by name."""

import copy
import time
from dataclasses import replace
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
from smartrockets.level.library import AnyLevel
from smartrockets.level.model import GENE_TIME
from smartrockets.optimisers.optimiser import Generation, Optimiser, Task
from smartrockets.settings import CONTROLLERS, OPTIMISERS, Settings
from smartrockets.training.champions import Champion, challenged
from smartrockets.training.records import FirstArrival, Tally, history_entries
from smartrockets.training.set_aside import SetAside, Swarm, course_key, with_swarm


class Run:
    """Call `step()` for each generation. Without `settings` or `seed`, the level's own are used.

    `workers` is the most cores to use. No result depends on it.
    """

    def __init__(
        self,
        level: AnyLevel,
        settings: Settings | None = None,
        seed: int | None = None,
        workers: int | None = None,
    ) -> None:
        level = load_level(level)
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
        self.foreign = False
        """It was begun by another player."""
        self.set_aside: tuple[SetAside, ...] = ()
        self._before_change: Run | None = None
        """The run as its last generation left it, if it has been changed since."""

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
        began, self._before_change = time.perf_counter(), None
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
        """Carry on with another level or other settings, from the next generation.

        Changes with no generation between them count as one, so one that is undone leaves no trace. A change
        back to an earlier level brings back the swarm that flew it, unless the present one does better.
        """
        level, settings = level or self.level, settings or self.settings
        if level is self.level and settings == self.settings:
            return
        if self._before_change:
            vars(self).update(vars(self._before_change))
        before = self.snapshot()
        self.rng, self.history = copy.deepcopy(self.rng), copy.copy(self.history)
        moved = level is not before.level and level.course() != before.level.course()
        self._set_up(level, World.of(level) if moved else self.world, settings)
        if settings != before.settings:
            earlier = tuple(entry for entry in self.settings_log if entry[0] <= self.generation)
            self.settings_log = (*earlier, (self.generation + 1, settings))
        rescore = moved or settings.scoring() != before.settings.scoring()
        if rescore or settings.optimiser != before.settings.optimiser:
            self.optimiser = OPTIMISERS[settings.optimiser]()
        if self.generation:
            self._before_change = before
            if moved:
                self.history.mark("level changed")
            if settings != before.settings:
                self.history.mark(settings.describe(before.settings))
            self.level_changed |= moved or level.lesson() != before.level.lesson()
            if rescore:
                self._carry_over(before)

    def _carry_over(self, before: "Run") -> None:
        """Fly the swarm as things are now, and set it aside as it was if that costs it anything."""
        swarm = before.swarm()
        if self.settings.controller == before.settings.controller:
            brood = swarm.brood.resized(self.controller.fitted(self.rng, swarm.brood.genomes))
            self._resume(brood, self.controller.fitted(self.rng, swarm.champions), swarm.champion_generations)
        else:  # the old genomes mean nothing to the new controller
            self.champions = ()
            self._fly_again(Brood.new(self.controller.random(self.rng, self.settings.population)))
        old_key, key = course_key(before.level, before.settings), course_key(self.level, self.settings)
        if key == old_key:
            return
        if earlier := next((each.swarm for each in self.set_aside if each.key == key), None):
            rank = self.fitness.scores(self._fly(earlier.champions[-1:])).rank[0]
            if rank >= self.champion.rank:
                self.take_on(earlier)
        self.set_aside = with_swarm(self.set_aside, old_key, swarm, self.generation)

    def swarm(self) -> Swarm:
        genomes = np.array([champion.genome for champion in self.champions])
        generations = [champion.generation for champion in self.champions]
        state, brood = self.optimiser.state(), self.latest.brood
        return Swarm(
            self.settings, brood, genomes, generations, state, self.first_arrival, self.level_changed
        )

    def take_on(self, swarm: Swarm) -> None:
        """Go on from a swarm that was saved or set aside on this level."""
        self.optimiser = OPTIMISERS[self.settings.optimiser]()
        self.first_arrival, self.level_changed = swarm.first_arrival, swarm.level_changed
        brood = replace(swarm.brood, genomes=self.controller.checked(swarm.brood.genomes))
        self._resume(brood, self.controller.checked(swarm.champions), swarm.champion_generations)
        old, new = swarm.settings, self.settings
        if (old.optimiser, old.scoring()) == (new.optimiser, new.scoring()):
            self.optimiser = OPTIMISERS[new.optimiser]()
            self.optimiser.restore(self.task, swarm.optimiser_state)

    def _resume(self, brood: Brood, champions: Array, generations: list[int]) -> None:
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
        self.helped, self._before_change = True, None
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
        light._latest, light._before_change, light.set_aside = None, None, ()
        light.optimiser = OPTIMISERS[self.settings.optimiser]()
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
    level: AnyLevel,
    settings: Settings | None = None,
    *,
    seed: int | None = None,
    generations: int = 100,
    until_arrival: bool = False,
    workers: int | None = None,
) -> Run:
    """Evolve rockets on a level, and return the run, which can be stepped further."""
    run = Run(level, settings, seed, workers)
    run.pool.expect(run.settings.population, generations)
    while run.generation < generations and not (until_arrival and run.first_arrival):
        run.step()
    return run
