"""One pilot's flight, ready to be shown."""

from typing import NamedTuple, Self

from smartrockets.controllers.pilot.pilot import Look, Pilot
from smartrockets.flight import World, path_of
from smartrockets.level import Level, generate
from smartrockets.picture.rockets import Ghost
from smartrockets.settings import SENSES
from smartrockets.training import syllabus


class PilotFlight(NamedTuple):
    pilot: Pilot
    ghost: Ghost

    @classmethod
    def of(cls, pilot: Pilot, level: Level, flight_time: float | None = None) -> Self:
        world, flight = World.of(level), pilot.fly(level, flight_time)
        return cls(pilot, Ghost(world, flight, path_of(world, flight, 0)))

    def entered_in_record(self, pilot: Pilot) -> Pilot:
        exams, arrivals = pilot.record.exams + 1, pilot.record.arrivals + int(self.ghost.arrived)
        return pilot.but(record=pilot.record.but(exams=exams, arrivals=arrivals))


class Rival(NamedTuple):
    """A flight to race against."""

    name: str
    ghost: Ghost
    look: Look | None = None
    """None for a blind rocket."""


def unseen_level(seed: int) -> Level:
    """A generated level of any kind, which no school has trained on."""
    kinds = syllabus.TRAINING_KINDS + syllabus.TUNING_KINDS + syllabus.HELD_OUT_KINDS
    return generate.KINDS[kinds[seed % len(kinds)]](seed, 2 + seed % 5, (1280, 720))


def flipped(pilot: Pilot, sense: str) -> Pilot:
    """The pilot with one sense switched the other way."""
    return pilot.but(senses=tuple(set(pilot.senses) ^ {sense}))


def flights_with_a_sense_flipped(pilot: Pilot, level: Level, flight_time: float) -> dict[str, Ghost]:
    return {sense: PilotFlight.of(flipped(pilot, sense), level, flight_time).ghost for sense in SENSES}
