"""Runs of a lesson, cut short as soon as they have told what is asked, and kept on disk for the next time."""

import hashlib
import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from smartrockets import Level, Run, Settings
from smartrockets.files import write_text
from smartrockets.store.engine import engine

CACHE = Path(__file__).parent.parent / ".campaign_cache"
GENERATIONS, PILOT_GENERATIONS = 100, 15


class Trial(NamedTuple):
    """How a run stands after a generation. Until a rocket arrives, the last three are infinite."""

    flown: int
    since_arrival: int
    """In generations."""
    flights: float
    """To the first arrival."""
    time: float
    fuel: float

    @property
    def arrived(self) -> bool:
        return self.flights < math.inf

    def is_fast(self, level: Level) -> bool:
        return level.par.met_by(self.time, self.fuel)


def _standing(run: Run) -> Trial:
    first, champion = run.first_arrival, run.champion
    if first is None:
        return Trial(run.tally.flights, 0, math.inf, math.inf, math.inf)
    since = run.generation - first.generation
    return Trial(run.tally.flights, since, first.flights, champion.time, champion.fuel_used)


def _file(level: Level, settings: Settings, seed: int) -> Path:
    # The par in fuel steers the swarm, so it is the one par that a run depends on.
    key = engine(), level.course().model_dump_json(), level.par.fuel, settings.values(), seed
    return CACHE / f"{hashlib.sha256(repr(key).encode()).hexdigest()[:24]}.json"


def trial(level: Level, settings: Settings, seed: int, enough: Callable[[Trial], bool]) -> Trial:
    """The first generation that is `enough`, or else the last."""
    limit = PILOT_GENERATIONS if settings.controller == "pilot" else GENERATIONS
    file = _file(level, settings, seed)
    known = [Trial(*row) for row in json.loads(file.read_text())] if file.exists() else []
    if len(known) < limit and not any(map(enough, known)):
        run, known = Run(level, settings, seed, workers=1), []
        while len(known) < limit and not (known and enough(known[-1])):
            run.step()
            known.append(_standing(run))
        CACHE.mkdir(exist_ok=True)
        write_text(file, json.dumps(known))
    return next(filter(enough, known), known[-1])


def first_arrival(level: Level, settings: Settings, seed: int) -> Trial:
    return trial(level, settings, seed, lambda now: now.arrived)


def earns_second_star(level: Level, settings: Settings, seed: int) -> bool:
    par = level.par.flights
    return trial(level, settings, seed, lambda now: now.arrived or now.flown >= par).flights <= par


def earns_third_star(level: Level, settings: Settings, seed: int) -> bool:
    within = level.par.within or math.inf
    end = trial(level, settings, seed, lambda now: now.is_fast(level) or now.flown >= within)
    return end.is_fast(level) and end.flown <= within
