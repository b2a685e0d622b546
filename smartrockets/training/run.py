"""A run: one population of rockets evolving on a level."""

import copy
import os
import time
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np

from smartrockets.arrays import Floats, Points
from smartrockets.evolution import Brood, Evolution, Origin
from smartrockets.evolution.brood import NO_PARENT
from smartrockets.evolution.problem import Evolving
from smartrockets.flight import STEPS_PER_SECOND, Flights, Outcome, World, fly_on, launch, path_of
from smartrockets.flight.crew import crew
from smartrockets.flight.genes import ThrustGenes
from smartrockets.level import Level, load_level
from smartrockets.level.model import GENE_TIME
from smartrockets.optimisers.pathfinder import Pathfinder
from smartrockets.settings import Settings
from smartrockets.training.fitness import Judge

MOST_CHAMPIONS = 100
_FITNESS_SETTINGS = {"genes", "x_weight", "sharpness", "reward_speed", "route"}


@dataclass(frozen=True)
class Champion:
    """The best flight of a run, as of the generation that flew it."""

    generation: int
    genome: Floats
    outcome: Outcome
    steps: int
    end: complex
    rank: float

    @classmethod
    def of(cls, flights: Flights, index: int, generation: int, rank: float) -> Self:
        outcome, steps = Outcome(flights.outcome[index]), int(flights.steps[index])
        return cls(
            generation, flights.genes[index].copy(), outcome, steps, complex(flights.last[index]), rank
        )

    @property
    def arrived(self) -> bool:
        return self.outcome == Outcome.ARRIVED

    @property
    def time(self) -> float:
        return self.steps / STEPS_PER_SECOND

    def path(self, world: World) -> Points:
        """Its position at every step."""
        return path_of(world, fly_on(world, launch(world, self.genome[None])), 0)


class FirstArrival(NamedTuple):
    generation: int
    flights: int


@dataclass
class Tally:
    """The work that a run has done."""

    flights: int = 0
    rocket_steps: int = 0
    steps_integrated: int = 0
    seconds: float = 0.0

    def add(self, flights: Flights) -> None:
        self.flights += len(flights)
        self.rocket_steps += int(flights.steps.sum())
        self.steps_integrated += flights.integrated


class Run(Evolving):
    """Call `step()` for each generation. Without `settings` or `seed`, the level's own are used."""

    def __init__(self, level: Level, settings: Settings | None = None, seed: int | None = None) -> None:
        self.level = level
        self.settings = settings or level.opening_settings
        self.judge = Judge(World.of(level), self.settings)
        seed = level.opening_seed if seed is None else seed
        self.evolution = Evolution(ThrustGenes(), self.settings.genes or level.genes, self.settings, seed)
        self.pathfinder = Pathfinder(self.evolution)
        self.flights: Flights | None = None
        """Those of the latest generation."""
        self.champions: tuple[Champion, ...] = ()
        """Earlier champions in order, the present one last."""
        self.first_arrival: FirstArrival | None = None
        self.tally = Tally()
        self.settings_log: tuple[tuple[int, Settings], ...] = ((1, self.settings),)
        """Each set of settings, with the generation from which it held."""
        self.no_stars = ""
        """Why this run earns no stars, if it does not."""

    @property
    def world(self) -> World:
        return self.judge.world

    @property
    def champion(self) -> Champion:
        if not self.champions:
            raise ValueError("there is no champion before the first generation")
        return self.champions[-1]

    @property
    def flight_time(self) -> float:
        return self.evolution.length * GENE_TIME

    def step(self) -> None:
        """Breed, fly and score one generation."""
        began, evolution = time.perf_counter(), self.evolution
        if not self.no_stars and (outside := self.level.outside_lesson(self.settings)):
            self.no_stars = f"{Settings.options()[outside[0]].label.lower()} is not part of this lesson"
        pathfinding = Pathfinder.wanted(self.settings)
        genomes = evolution.ask(
            partial(self.pathfinder.offspring, self.judge, self.flights) if pathfinding else None
        )
        assert evolution.asked is not None
        flights = launch(self.world, genomes, self.flights, evolution.asked.parents)
        crew.fly_on(self.world, flights, self.flights)
        self.tally.add(flights)
        evolution.tell(self.judge.scores(flights))
        self._take_stock(flights)
        self.tally.seconds += time.perf_counter() - began

    def change(self, *, level: Level | None = None, settings: Settings | None = None) -> None:
        """Carry on with another level or other settings, from the next generation."""
        level, settings = level or self.level, settings or self.settings
        moved = level is not self.level and level.course() != self.level.course()
        self.judge = Judge(World.of(level) if moved else self.world, settings)
        changed = settings.differences(self.settings)
        if self.generation:
            if moved:
                self.history.mark("level changed")
            if changed:
                self.history.mark(settings.describe(self.settings))
            if moved or level.lesson() != self.level.lesson():
                self.no_stars = "its level was changed"
        if changed:
            earlier = tuple(entry for entry in self.settings_log if entry[0] <= self.generation)
            self.settings_log = (*earlier, (self.generation + 1, settings))
        self.level, self.settings, self.evolution.settings = level, settings, settings
        if moved or changed.keys() & _FITNESS_SETTINGS:
            self._judge_again()

    def adopt(self, genome: Floats) -> None:
        """Put a genome from elsewhere, such as a player's flight, in the place of the worst rocket."""
        evolution, old = self.evolution, self.evolution.brood
        brood = Brood(old.genomes.copy(), old.parents.copy(), old.origins.copy(), old.elites)
        worst = evolution.scores.order[-1]
        brood.genomes[worst] = evolution.fitted(genome[None])[0]
        brood.parents[worst], brood.origins[worst] = NO_PARENT, Origin.NEW
        evolution.brood, self.no_stars = brood, "a player's flight was added"
        self.history.mark("your flight added")
        self._rescore()

    def _fly(self, genomes: Floats) -> Flights:
        flights = fly_on(self.world, launch(self.world, genomes))
        self.tally.add(flights)
        return flights

    def _judge_again(self) -> None:
        """Drop all that was known, and fly the champions and the population as things are now."""
        evolution = self.evolution
        evolution.refit(self.settings.genes or self.level.genes)
        self.pathfinder = Pathfinder(evolution)
        if not self.generation:
            return
        genomes = evolution.fitted(np.array([champion.genome for champion in self.champions]))
        self.resume(genomes, [champion.generation for champion in self.champions])

    def resume(self, champions: Floats, generations: list[int]) -> None:
        """Work out the flights and scores of the population, and of these champions' genomes."""
        flights = self._fly(champions)
        ranks = self.judge.scores(flights).rank
        self.champions = ()
        for index, generation in enumerate(generations):
            self._crown(flights, index, ranks[index], generation)
        self._rescore()

    def _rescore(self) -> None:
        flights = self._fly(self.evolution.brood.genomes)
        self.evolution.rescore(self.judge.scores(flights))
        self._take_stock(flights)

    def _take_stock(self, flights: Flights) -> None:
        self.flights, scores = flights, self.evolution.scores
        self._crown(flights, int(scores.order[0]), scores.rank[scores.order[0]], self.generation)
        if self.first_arrival is None and self.champion.arrived:
            self.first_arrival = FirstArrival(self.generation, self.tally.flights)
        self.pathfinder.observe(self.judge, flights)

    def _crown(self, flights: Flights, index: int, rank: float, generation: int) -> None:
        """Make a flight the champion if it beats the one before."""
        earlier = self.champions
        if earlier and rank <= earlier[-1].rank:
            return
        if earlier and earlier[-1].arrived and earlier[-1].steps == flights.steps[index]:
            earlier = earlier[:-1]  # better by less than a step
        if len(earlier) >= MOST_CHAMPIONS:
            earlier = earlier[::2]
        self.champions = (*earlier, Champion.of(flights, index, generation, float(rank)))

    def snapshot(self) -> Self:
        frozen = super().snapshot()
        frozen.tally = copy.copy(self.tally)
        return frozen

    def results(self) -> Self:
        """A snapshot without the population, which is nearly all of a run's memory."""
        light = self.snapshot()
        light.evolution.brood = Brood.new(np.empty((0, self.evolution.length, 3)))
        light.flights, light.pathfinder = None, Pathfinder(light.evolution)
        return light

    def report(self) -> dict[str, Any]:
        """The run as plain data: what `train --json` prints."""
        champion = self.champion
        return {
            "level": self.level.name,
            "seed": self.seed,
            "settings": self.settings.values(),
            "generations": self.generation,
            **vars(self.tally),
            "first_arrival": self.first_arrival and self.first_arrival._asdict(),
            "champion": {
                "outcome": champion.outcome.name.lower(),
                "time": champion.time,
                "end": [champion.end.real, champion.end.imag],
                "genes": champion.genome.tolist(),
            },
            "history": self.history_entries(),
        }

    def history_entries(self) -> list[dict[str, Any]]:
        return [
            {
                "generation": generation,
                "best_fitness": best,
                "mean_fitness": mean,
                "arrived": arrived,
                "diversity": diversity,
                "population": population,
                "best_time": best_time if arrived else None,
            }
            for generation, (best, mean, diversity, population, arrived, best_time) in enumerate(
                self.history.rows.tolist(), 1
            )
        ]


def train(
    level: Level | str | os.PathLike[str],
    settings: Settings | None = None,
    *,
    seed: int | None = None,
    generations: int = 100,
    until_arrival: bool = False,
) -> Run:
    """Evolve rockets on a level, and return the run, which can be stepped further."""
    run = Run(level if isinstance(level, Level) else load_level(level), settings, seed)
    crew.expect(run.settings.population, generations)
    while run.generation < generations and not (until_arrival and run.first_arrival):
        run.step()
    return run
