"""A run joins a level, a controller, an optimiser and a fitness. It knows none of them by name."""

import copy
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Self

import numpy as np

from smartrockets.arrays import Array, Ints
from smartrockets.controllers.controller import Controller
from smartrockets.errors import InputError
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
from smartrockets.training import moves
from smartrockets.training.census import NO_CENSUS, counted
from smartrockets.training.champions import Champion, challenged
from smartrockets.training.changes import Adoption, Bend, Change, Cull, Move, NewSettings, Pick, Unrecorded
from smartrockets.training.records import FirstArrival, Tally, history_entries
from smartrockets.training.set_aside import SetAside, Swarm, course_key, with_swarm


class Run(Drawable):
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
        self.niches = self.optimiser.niches()
        """As of the latest generation. A snapshot shares the optimiser itself, so must not ask that."""
        self._latest: Generation | None = None
        self.champions: tuple[Champion, ...] = ()
        """Earlier champions in order, the present one last."""
        self.history, self.tally = History(), Tally()
        self.first_arrival: FirstArrival | None = None
        self.census = NO_CENSUS
        self.first_settings = self.settings
        self.changes: tuple[Change, ...] = ()
        """All that has been done to it since its first generation, in order."""
        self.level_changed = False
        """Some of its generations flew another level, or under another lesson."""
        self.foreign = False
        """It was begun by another player."""
        self.engine: str | None = None
        """The fingerprint of the game that grew it so far; None for this one, and empty where unknown."""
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

    @property
    def helped(self) -> bool:
        """A genome from elsewhere has joined the population."""
        return any(
            isinstance(change, Adoption) or (isinstance(change, Unrecorded) and change.what == "flight")
            for change in self.changes
        )

    @property
    def moves(self) -> list[Move]:
        return [change for change in self.changes if isinstance(change, Move)]

    @property
    def moves_left(self) -> int | None:
        """Of those that the level allows, below 0 once too many are made. None where it allows any number."""
        allowed = self.level.allowed_moves
        return None if allowed is None else allowed - len(self.moves)

    @property
    def pair_picked(self) -> bool:
        """The next generation will be the children of two picked parents."""
        if self._latest is None or len(self._latest.flights) != 2:
            return False
        return any(isinstance(change, Pick) and change.after == self.generation for change in self.changes)

    def step(self) -> None:
        """Breed, fly and score one generation."""
        require(self.settings)
        began, self._before_change = time.perf_counter(), None
        try:
            self._next_generation()
        except (
            BaseException
        ):  # random numbers have been drawn for nothing, so the seed no longer repeats the run
            self.engine = ""
            raise
        self.tally = self.tally._replace(seconds=self.tally.seconds + time.perf_counter() - began)

    def _next_generation(self) -> None:
        if self.pair_picked and not moves.why_no_moves(self.settings):
            brood = moves.children_of_pair(self.task, self.latest.brood.genomes)
        else:
            brood = self.optimiser.ask(self.task, self._latest)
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

    def change(self, *, level: Level | None = None, settings: Settings | None = None) -> None:
        """Carry on with another level or other settings, from the next generation.

        Changes with no generation between them count as one, so one that is undone leaves no trace. A change
        back to an earlier level brings back the swarm that flew it, unless the present one does better.
        """
        level, settings = level or self.level, settings or self.settings
        if level is self.level and settings == self.settings:
            return
        unchanged = self.snapshot()
        try:
            self._change(level, settings)
        except BaseException:
            vars(self).update(vars(unchanged))
            raise

    def _change(self, level: Level, settings: Settings) -> None:
        if self._before_change:
            vars(self).update(vars(self._before_change))
        before = self.snapshot()
        self.rng, self.history = copy.deepcopy(self.rng), copy.copy(self.history)
        moved = level is not before.level and level.course() != before.level.course()
        new_par = level.par.fuel != before.level.par.fuel  # it decides how arrivals rank
        self._set_up(level, World.of(level) if moved or new_par else self.world, settings)
        rescore = moved or new_par or settings.scoring() != before.settings.scoring()
        if rescore or settings.optimiser != before.settings.optimiser:
            self.optimiser = OPTIMISERS[settings.optimiser]()
        if not self.generation:
            self.first_settings = settings
            return
        self._before_change = before
        if moved:
            self.history.mark("level changed")
        if moved or level.lesson() != before.level.lesson():
            self.level_changed = True
            self.changes += (Unrecorded(after=self.generation, what="level"),)
        if settings != before.settings:
            self.history.mark(settings.describe(before.settings))
            self.changes += (NewSettings(after=self.generation, settings=settings),)
        if rescore:
            self._carry_over(before)

    def _carry_over(self, before: "Run") -> None:
        """Fly the swarm as things are now, and set it aside as it was if that costs it anything."""
        swarm = before.swarm()
        if self.settings.controller == before.settings.controller:
            brood = swarm.brood.resized(self.controller.fitted(self.rng, swarm.brood.genomes))
            champions = self.controller.fitted(self.rng, swarm.champions)
            self._resume(swarm._replace(brood=brood, champions=champions, champion_ranks=[]))
        else:  # the old genomes mean nothing to the new controller
            self.champions = ()
            self._fly_again(Brood.new(self.controller.random(self.rng, self.settings.population)))
        old_key, key = course_key(before.level, before.settings), course_key(self.level, self.settings)
        if key == old_key:
            return
        if earlier := next((each.swarm for each in self.set_aside if each.key == key), None):
            rank = self.fitness.scores(self._fly(earlier.champions[-1:])).champion_rank[0]
            if rank >= self.champion.rank:
                self.take_on(earlier)
        self.set_aside = with_swarm(self.set_aside, old_key, swarm, self.generation)

    def swarm(self) -> Swarm:
        return Swarm(
            self.settings,
            self.latest.brood,
            np.array([champion.genome for champion in self.champions]),
            [champion.generation for champion in self.champions],
            np.array([champion.line for champion in self.champions]),
            [champion.rank for champion in self.champions],
            self.optimiser.state(),
            self.first_arrival,
            self.level_changed,
        )

    def take_on(self, swarm: Swarm) -> None:
        """Go on from a swarm that was saved or set aside on this level."""
        self.optimiser = OPTIMISERS[self.settings.optimiser]()
        self.first_arrival, self.level_changed = swarm.first_arrival, swarm.level_changed
        brood = replace(swarm.brood, genomes=self.controller.checked(swarm.brood.genomes))
        champions, old, new = self.controller.checked(swarm.champions), swarm.settings, self.settings
        ranks = swarm.champion_ranks if old.scoring() == new.scoring() else []
        self._resume(swarm._replace(brood=brood, champions=champions, champion_ranks=ranks))
        if (old.optimiser, old.scoring()) == (new.optimiser, new.scoring()):
            self.optimiser = OPTIMISERS[new.optimiser]()
            self.optimiser.restore(self.task, swarm.optimiser_state)
            self.niches = self.optimiser.niches()

    def _resume(self, swarm: Swarm) -> None:
        champions, lines = swarm.champions, swarm.champion_lines
        flights = self._fly(champions)
        ranks = swarm.champion_ranks or self.fitness.scores(flights).champion_rank.tolist()
        self.champions = ()
        for index, generation in enumerate(swarm.champion_generations):
            challenger = Champion.of(champions, flights, index, generation, ranks[index], lines)
            self.champions = challenged(self.champions, challenger)
        self._fly_again(swarm.brood)

    def adopt(self, genome: Array) -> None:
        """Put a genome from elsewhere, such as a player's flight, in the place of the worst rocket."""
        self.apply(Adoption(after=self.generation, genome=genome.tolist()))

    def pick(self, first: int, second: int) -> None:
        """Keep only two rockets of the latest generation, and breed all of the next from them."""
        self.apply(Pick(after=self.generation, parents=(first, second)))

    def cull(self, rockets: Iterable[int]) -> None:
        """Take some rockets out of the latest generation. The others close up, in order."""
        self.apply(Cull(after=self.generation, rockets=tuple(rockets)))

    def bend(self, rocket: int, gene: int, thrust: tuple[float, float]) -> None:
        """Replace one gene of a rocket of the latest generation. A thrust of length 1 is full throttle."""
        self.apply(Bend(after=self.generation, rocket=rocket, gene=gene, thrust=thrust))

    def apply(self, change: Change) -> None:
        """Make a change and record it, for good. Raises InputError where it cannot be made."""
        if isinstance(change, Unrecorded):
            raise InputError(change.reason)
        if isinstance(change, NewSettings):
            self.change(settings=change.settings)
        else:
            if isinstance(change, Adoption):
                self._adopt(np.array(change.genome))
            else:
                self._move(change)
            self.history.mark(change.mark)
            self.changes += (change,)
        self._before_change = None

    def _adopt(self, genome: Array) -> None:
        if self.settings.controller != "genes":
            raise InputError("only blind rockets can take in a flight")
        worst = int(self.latest.scores.order[-1])
        brood = self.latest.brood.with_newcomer(worst, self.controller.fitted(self.rng, genome[None])[0])
        self._take_in(moves.with_founder(self.task, brood, self._fly(brood.genomes), worst, stranger=True))

    def _move(self, move: Move) -> None:
        moves.check_move(move, self.settings, self.latest.brood)
        generation = moves.after_move(self.task, self.pool, self.latest, move)
        if isinstance(move, Bend):
            self._fly(generation.brood.genomes[[move.rocket]])  # the one new flight, for the tally
        elif isinstance(move, Cull):
            culled = moves.only(self.task, self.pool, self.latest, np.unique(move.rockets))
            self.optimiser.forget(self.task, culled.flights)
        else:
            self.optimiser = OPTIMISERS[self.settings.optimiser]()
        self._take_in(generation)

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

    def results(self) -> Self:
        """A snapshot without the population, which is nearly all of a run's memory."""
        light = self.snapshot()
        light._latest, light._before_change, light.set_aside = None, None, ()
        light.optimiser = OPTIMISERS[self.settings.optimiser]()
        return light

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


def _is_true(answer: object) -> bool:
    """A callback that only logs may return anything at all, which must not stop the run."""
    return isinstance(answer, bool | np.bool_) and bool(answer)


def train(
    level: AnyLevel,
    settings: Settings | None = None,
    *,
    seed: int | None = None,
    generations: int = 100,
    until_arrival: bool = False,
    workers: int | None = None,
    callback: Callable[[Run], object] | None = None,
) -> Run:
    """Evolve rockets on a level, and return the run, which can be stepped further.

    `callback` is given the run after each generation, and stops it by returning True.
    """
    run = Run(level, settings, seed, workers)
    run.pool.expect(run.settings.population, generations)
    while run.generation < generations and not (until_arrival and run.first_arrival):
        run.step()
        if callback and _is_true(callback(run)):
            break
    return run
