"""A school as the window runs it: it tests its pilot now and then, and keeps it in the hangar as it goes."""

import copy
import time
from collections.abc import Sequence
from typing import Self

import numpy as np

from smartrockets.controllers.pilot.hangar import KeptPilot, hangar, read_pilot
from smartrockets.controllers.pilot.network import WEIGHTS
from smartrockets.controllers.pilot.pilot import Pilot
from smartrockets.flight.pool import in_workers_only
from smartrockets.game.background_run import BackgroundRun
from smartrockets.game.notices import Notices
from smartrockets.game.pilots.roster import Roster, fresh_name
from smartrockets.game.pilots.tries import TRIES, arrivals, practice_copies
from smartrockets.level import Level
from smartrockets.level.pack import Pack
from smartrockets.level.reader import read_level
from smartrockets.settings import SCHOOL_SETTINGS, Settings
from smartrockets.training import syllabus
from smartrockets.training.school import School

TEST_EVERY = 10
"""In generations."""
_LEAST_REMATCH = 10
"""In generations. A pilot that flies its stumper any sooner is a lucky variation, with little learnt."""
TO_GRADUATE = TRIES * 9 // 10
"""The tries at its stumper on which a pilot must arrive."""
_COPIES, _REVISION_COPIES = 16, 4
"""Of the level that stumped it, and of each that did so earlier."""
_SAVE_SECONDS = 3
_FIRST_GENERATION_STEPS = 420
"""How long the first generation is watched. Later ones come ever sooner, until nothing waits for the eye."""


def recruit(roster: Roster) -> KeptPilot:
    """A new pilot in the hangar. Its weights are all 0, from where a school learns fastest."""
    return roster.keep_anew(Pilot(name=fresh_name(), weights=(0,) * WEIGHTS))


def settings_for(pilot: Pilot) -> Settings:
    return SCHOOL_SETTINGS.with_senses(pilot.senses)


def _practice_for(stumpers: Sequence[Level]) -> list[Level]:
    """Ordinary lessons are among them, or the pilot would learn the trap and forget the rest."""
    newest, *earlier = stumpers
    revision = [each for level in earlier for each in practice_copies(level, _REVISION_COPIES)]
    seeds = syllabus.lesson_seeds(np.random.default_rng(0), _COPIES)
    return [*practice_copies(newest, _COPIES), *revision, *map(syllabus.lesson, seeds)]


class Schooling:
    """It generates its levels, or else learns the first of some `stumpers` and revises the rest."""

    def __init__(
        self, roster: Roster, notices: Notices, kept: KeptPilot, stumpers: Sequence[Level] = ()
    ) -> None:
        self._roster, self._notices, self._kept, self.stumpers = roster, notices, kept, stumpers
        pilot = read_pilot(kept.path)
        self._practice = _practice_for(stumpers) if stumpers else []
        self.school = School(self._practice, pilot, settings_for(pilot))
        self.generation = 0
        self.arrivals: tuple[int, ...] = ()
        """In its tries at the first stumper: before school, and after each generation."""
        self.tests = tuple(roster.log(kept).tests)
        """All that the pilot has taken, in earlier visits too."""
        self.yardstick: float | None = None
        """What `ace` scores in the same test."""
        self._saved_at = time.monotonic()

    @property
    def finished(self) -> bool:
        return bool(self.stumpers) and self.generation >= _LEAST_REMATCH and self.arrivals[-1] >= TO_GRADUATE

    def change(self, pack: Pack | None, settings: Settings) -> None:
        """Go on with a new class, made of variations of the pilot so far."""
        old = self.school
        self.school = School(self._levels_in(pack) if pack else self._practice, old.pilot, settings)
        self.school.lessons = old.lessons

    def _levels_in(self, pack: Pack) -> list[Level]:
        """A pilot has to find the way as well as fly it, so each allows as long as a school's own levels."""
        levels = []
        for path in pack.levels:
            with self._notices.reporting("warning"):
                level = read_level(path)
                levels.append(level.but(flight_time=max(level.flight_time, syllabus.LESSON_TIME)))
        return levels

    def step(self) -> None:
        school = self.school
        with in_workers_only():
            if (
                self.generation == 1 and not self.tests
            ):  # after the first, so that there is something to watch
                self._test()
            before = school.pilot
            school.step()
            self.generation += 1
            if self.generation % TEST_EVERY == 0:
                self._test()
        if self.stumpers:
            self._try_the_stumper(before)
        if time.monotonic() - self._saved_at > _SAVE_SECONDS:
            self.save()

    def _try_the_stumper(self, before: Pilot) -> None:
        pilot, level = self.school.pilot, self.stumpers[0]
        so_far = self.arrivals or (arrivals(before, level),)
        unchanged = (pilot.weights, pilot.senses) == (before.weights, before.senses)
        self.arrivals = (*so_far, so_far[-1] if unchanged else arrivals(pilot, level))

    def _test(self) -> None:
        if not self.stumpers:
            self.tests += (self.school.test(),)
        if not self.stumpers and len(self.tests) > 1 and self.yardstick is None:
            self._test_ace()

    def _test_ace(self) -> None:
        """It takes the test once, and its log keeps the score."""
        ace = hangar()[0]
        if not self._roster.log(ace).tests:
            self._roster.note(ace, tests=[School(pilot=ace.pilot).test()])
        self.yardstick = self._roster.log(ace).tests[-1]

    def save(self) -> None:
        """Only what the school changes is written, so a new name or look stays."""
        taught, self._saved_at = self.school.pilot, time.monotonic()

        def graduate(pilot: Pilot) -> Pilot:
            record = pilot.record.but(flights=taught.record.flights)
            return pilot.but(weights=taught.weights, senses=taught.senses, record=record)

        with self._notices.reporting("warning"):
            self._roster.change(self._kept, graduate)
            self._roster.note(self._kept, tests=list(self.tests))
            if self.finished:
                self._roster.note(self._kept, graduated=True)

    def snapshot(self) -> Self:
        frozen = copy.copy(self)
        frozen.school = self.school.snapshot()
        return frozen


def schooling_in_background(schooling: Schooling) -> BackgroundRun[Schooling]:
    return BackgroundRun(
        lambda: schooling,
        lambda shown: _FIRST_GENERATION_STEPS / shown.generation**1.5,
        finished=lambda shown: shown.finished,
    )
