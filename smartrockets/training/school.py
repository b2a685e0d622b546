"""A school evolves one pilot on many levels."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from smartrockets.arrays import Floats
from smartrockets.controllers.pilot.hangar import as_setting, load_pilot
from smartrockets.controllers.pilot.network import WEIGHTS, Networks, flies_backward
from smartrockets.controllers.pilot.pilot import Pilot, Record
from smartrockets.evolution import Brood, Scores
from smartrockets.fitness import Fitness
from smartrockets.flight import World
from smartrockets.level import Level, generate
from smartrockets.level.library import AnyLevel
from smartrockets.optimisers.optimiser import Generation, Task
from smartrockets.settings import OPTIMISERS, SCHOOL_SETTINGS, Settings
from smartrockets.training import syllabus
from smartrockets.training.exam import exam, levels_of, pass_rate
from smartrockets.training.lesson import ARRIVAL, CRASH, HASTE, Lesson, fly_lesson
from smartrockets.training.loop import TrainingLoop

LEVELS_A_GENERATION = 4
FULL_SCHOOLING = 32_000
"""The flights that make a good pilot."""
_SETTLING = 6_000
"""Past so many flights the learning rate falls, so that lucky and unlucky levels average out."""
_AVERAGED = 5
"""The pilot is the mean of the class over about the last 1 / _AVERAGED of its generations."""
_WHEEL_SHARPNESS = 4
_REVIEW_EVERY, _REVIEW_LEVELS, _CANDIDATES = 5, 12, 3
"""Every so many generations, on at most so many levels, so many pilots compete to be kept."""


def settled(settings: Settings, flights: int) -> Settings:
    """The settings for a class that has so many flights behind it."""
    return replace(settings, learning_rate=settings.learning_rate / math.sqrt(1 + flights / _SETTLING))


def _lesson(level: Level | int, genomes: Floats, senses: tuple[str, ...]) -> Lesson:
    """A level may be given by its seed, so that the worker that flies it also generates it."""
    level = level if isinstance(level, Level) else syllabus.lesson(level)
    return fly_lesson(level, Networks(genomes), len(genomes), senses)


class School(TrainingLoop):
    """Call `step()` for each generation, and take `pilot` at any time.

    With no `levels`, each generation flies newly generated ones. With a `pilot`, the class begins as
    variations of it. Of `settings`, the population, the optimiser's own and the senses count. `workers` is
    the most cores to use, and no result depends on it.
    """

    def __init__(
        self,
        levels: Iterable[AnyLevel] = (),
        pilot: Pilot | None = None,
        settings: Settings | None = None,
        seed: int | None = None,
        workers: int | None = None,
    ) -> None:
        self.levels = levels_of(levels)
        settings = settings or (SCHOOL_SETTINGS.with_senses(pilot.senses) if pilot else SCHOOL_SETTINGS)
        pilot = pilot or (load_pilot(settings.pilot) if settings.pilot else None)
        settings = replace(settings, controller="pilot", pilot=as_setting(pilot) if pilot else "")
        # An optimiser of pilots never looks at the level, so any will do.
        super().__init__(World.of(generate.starter("")), settings, seed, workers)
        self._first = pilot or Pilot.of(self.controller.genes.random(self.rng, (WEIGHTS,)))
        self._mean = self._kept = self._first.genome
        self.lessons: list[Lesson] = []
        """The latest generation's levels, with the class's flights on each."""
        self.flights = 0

    @property
    def task(self) -> Task:
        experience = self.flights if self.levels else self.flights + self._first.record.flights
        return super().task._replace(settings=settled(self.settings, experience))

    @property
    def pilot(self) -> Pilot:
        """The school's work so far. Before the first generation, a random pilot or the one that was given."""
        record = (
            Record(flights=self._first.record.flights + self.flights) if self.flights else self._first.record
        )
        return self._first.but(weights=self._kept.tolist(), senses=self.settings.senses, record=record)

    @property
    def next_flights(self) -> int:
        """How many the next generation will take."""
        lessons = min(len(self.levels), LEVELS_A_GENERATION) or LEVELS_A_GENERATION
        return self.settings.population * lessons + _CANDIDATES * len(self._to_review())

    def _to_review(self) -> list[Level]:
        if not self.levels or self.generation % _REVIEW_EVERY:
            return []
        return self.levels[:: math.ceil(len(self.levels) / _REVIEW_LEVELS)]

    def _breed(self) -> Brood:
        """A new class that takes to flying backward starts again: that works at first, but leads nowhere."""
        is_new = self._first.record.flights + self.flights < _SETTLING
        if is_new and self._latest and flies_backward(self._latest.brood.genomes.mean(axis=0)):
            self.optimiser, self._latest = OPTIMISERS[self.settings.optimiser](), None
        return super()._breed()

    def _try(self, brood: Brood) -> Generation:
        self.lessons = self._fly(brood.genomes, self._next_levels())
        scores, share = self._scores(), _AVERAGED / (self.generation + _AVERAGED)
        self._mean = self._mean + share * (brood.genomes.mean(axis=0) - self._mean)
        if not self.levels:
            self._kept = self._mean
        elif levels := self._to_review():
            self._review(levels, brood.genomes[scores.order[0]])
        return Generation(brood, self.lessons[0].flights, scores)

    def _fly(self, genomes: Floats, levels: list[Level] | list[int]) -> list[Lesson]:
        lessons = self.pool.map(_lesson, [(level, genomes, self.settings.senses) for level in levels])
        self.flights += len(genomes) * len(levels)
        return lessons

    def _scores(self) -> Scores:
        """By the lessons' marks or, under another fitness than the usual one, by its mean over them."""
        scores = _marked(self.lessons)
        if self.settings.fitness == SCHOOL_SETTINGS.fitness:
            return scores
        each = [Fitness(World.of(one.level), self.settings).scores(one.flights) for one in self.lessons]
        return replace(Scores.of(np.mean([one.rank for one in each], axis=0)), cost=scores.cost)

    def _next_levels(self) -> list[Level] | list[int]:
        if not self.levels:
            return syllabus.lesson_seeds(self.rng, LEVELS_A_GENERATION)
        chosen = np.sort(self.rng.permutation(len(self.levels))[:LEVELS_A_GENERATION])
        return [self.levels[index] for index in chosen]

    def _review(self, levels: list[Level], top_of_class: Floats) -> None:
        """Given levels come round again, so the school can keep whichever pilot has done best on them."""
        genomes = np.array([self._kept, top_of_class, self._mean])
        arrivals = np.sum([lesson.flights.arrived for lesson in self._fly(genomes, levels)], axis=0)
        # Among equals the mean wins, since it flies other levels better than any one pupil.
        self._kept = genomes[np.flatnonzero(arrivals == arrivals.max())[-1]]

    def test(self) -> float:
        """Examine the pilot on generated levels that no school trains on. It takes about a second."""
        return pass_rate(exam(self.pilot, syllabus.test_levels(), workers=self.pool.cores))


def _marked(lessons: list[Lesson]) -> Scores:
    """A pilot counts as having solved its generation if it arrived on every level."""
    marks = np.mean([lesson.marks for lesson in lessons], axis=0)
    times = [np.where(lesson.flights.arrived, lesson.flights.time, np.nan) for lesson in lessons]
    return Scores(
        fitness=(marks - CRASH) / (ARRIVAL + HASTE - CRASH),
        weight=np.exp(_WHEEL_SHARPNESS * (marks - marks.max())),
        rank=marks,
        cost=np.mean(times, axis=0),
    )
