"""Swarms that a run keeps from before a change of level, so that undoing the change loses nothing."""

from typing import NamedTuple

from smartrockets.arrays import Array
from smartrockets.evolution import Brood
from smartrockets.files import digest
from smartrockets.level import Level
from smartrockets.level.writer import level_text
from smartrockets.settings import Settings
from smartrockets.training.records import FirstArrival

MOST_SET_ASIDE = 3
_MOST_BYTES = 300 * 1024**2


class Swarm(NamedTuple):
    """All that a run has learned, without the flights, which can be flown again."""

    settings: Settings
    brood: Brood
    champions: Array
    """Their genomes, oldest first."""
    champion_generations: list[int]
    champion_lines: Array
    champion_ranks: list[float]
    """Empty where they are to be worked out again."""
    optimiser_state: dict[str, Array]
    first_arrival: FirstArrival | None
    level_changed: bool


class SetAside(NamedTuple):
    key: str
    swarm: Swarm
    generation: int
    """The run's, when the swarm was set aside."""
    flown: int
    """How many generations went into it."""


def course_key(level: Level, settings: Settings) -> str:
    """Equal for two runs only where the same genomes make the same flights in both."""
    course = level.course().model_copy(update={"flight_time": 1})
    return digest(f"{level_text(course)} {settings.genes or level.genes} {settings.controller}")


def with_swarm(kept: tuple[SetAside, ...], key: str, swarm: Swarm, generation: int) -> tuple[SetAside, ...]:
    """Add a swarm. Where there are too many, the earlier ones with the least work in them go."""
    flown = generation - (kept[-1].generation if kept else 0)
    flown += sum(each.flown for each in kept if each.key == key)
    others = sorted((each for each in kept if each.key != key), key=lambda each: -each.flown)
    room, staying = _MOST_BYTES - swarm.brood.genomes.nbytes, []
    for each in others[: MOST_SET_ASIDE - 1]:
        room -= each.swarm.brood.genomes.nbytes
        if room >= 0:
            staying.append(each)
    return (*staying, SetAside(key, swarm, generation, flown))
