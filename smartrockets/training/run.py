"""A run: a training loop that can be changed as it goes, with a record of each change."""

import copy
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, Self

import numpy as np

from smartrockets.arrays import Array
from smartrockets.errors import InputError
from smartrockets.evolution import Brood
from smartrockets.flight import World
from smartrockets.level import Level
from smartrockets.level.library import AnyLevel
from smartrockets.settings import OPTIMISERS, Settings
from smartrockets.training import moves
from smartrockets.training.champions import Champion, challenged
from smartrockets.training.changes import Adoption, Bend, Change, Cull, Move, NewSettings, Pick, Unrecorded
from smartrockets.training.level_loop import LevelLoop
from smartrockets.training.set_aside import SetAside, Swarm, course_key, with_swarm


class Run(LevelLoop):
    """Call `step()` for each generation. Without `settings` or `seed`, the level's own are used.

    `workers` is the most cores to use. No result depends on it.
    """

    changes: tuple[Change, ...] = ()
    """All that has been done to it since its first generation, in order."""
    level_changed = False
    """Some of its generations flew another level, or under another lesson."""
    foreign = False
    """It was begun by another player."""
    set_aside: tuple[SetAside, ...] = ()
    _before_change: "Run | None" = None
    """The run as its last generation left it, if it has been changed since."""

    @property
    def unrecorded(self) -> list[Unrecorded]:
        """The changes that cannot be made again. With any, the run cannot be grown again from its seed."""
        return [change for change in self.changes if isinstance(change, Unrecorded)]

    @property
    def helped(self) -> bool:
        """A genome from elsewhere has joined the population."""
        adopted = any(isinstance(change, Adoption) for change in self.changes)
        return adopted or any(change.what == "flight" for change in self.unrecorded)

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

    def _breed(self) -> Brood:
        self._before_change = None
        if self.pair_picked and not moves.why_no_moves(self.settings):
            return moves.children_of_pair(self.task, self.latest.brood.genomes)
        return super()._breed()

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
            self.__dict__ = vars(unchanged)
            raise

    def _change(self, level: Level, settings: Settings) -> None:
        if self._before_change:
            self.__dict__ = vars(self._before_change).copy()
        before = self.snapshot()
        self.rng, self.history = copy.deepcopy(self.rng), copy.copy(self.history)
        moved = level is not before.level and level.course() != before.level.course()
        new_par = level.par.fuel != before.level.par.fuel  # it decides how arrivals rank
        self.level = level
        self._set_up(World.of(level) if moved or new_par else self.world, settings)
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

    def results(self) -> Self:
        """A snapshot without the population, which is nearly all of a run's memory."""
        light = self.snapshot()
        light._latest, light._before_change, light.set_aside = None, None, ()
        light.optimiser = OPTIMISERS[self.settings.optimiser]()
        return light


def _is_true(answer: object) -> bool:
    """A callback that only logs may return anything at all, which must not stop the run."""
    return isinstance(answer, bool | np.bool_) and bool(answer)


def train(
    level: AnyLevel,
    settings: Settings | Mapping[str, Any] | None = None,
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
    while run.generation < generations and not (until_arrival and run.first_arrival):
        run.step()
        if callback and _is_true(callback(run)):
            break
    return run
