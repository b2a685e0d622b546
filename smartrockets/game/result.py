"""A win, measured against the player's earlier best and the level's known solutions."""

import math
from typing import NamedTuple, Self

from smartrockets.errors import counted
from smartrockets.game.coach import next_step
from smartrockets.game.progress import Record
from smartrockets.game.stars import (
    NO_STARS,
    Stars,
    earned,
    either,
    goals,
    just_too_slow,
    launch_stars,
    lost,
    time_that_counts,
)
from smartrockets.game.tries import comparison
from smartrockets.level import Level
from smartrockets.training.launching import Launch
from smartrockets.training.run import Run

_GIVEN = "For more stars, find a plan of your own, or build this one yourself on another visit."


class Measure(NamedTuple):
    """One figure of a win. Less is better."""

    name: str
    format: str
    value: float
    before: float | None
    """The player's best until now."""
    par: float | None
    references: list[float]
    too_late: bool = False
    """It may make par, but not soon enough for the star."""

    @property
    def misses_par(self) -> bool:
        return self.too_late or (self.par is not None and self.value > self.par)

    @property
    def is_record(self) -> bool:
        return self.before is not None and self.value < self.before

    @property
    def beats_references(self) -> bool:
        """In a figure that a star asks about. The references were not chosen for any other."""
        return self.par is not None and self.value < min(self.references, default=0)

    @property
    def rivals(self) -> dict[str, float | None]:
        """The figures to compare it with."""
        return {
            "Your best": self.before,
            "For a star": self.par,
            "Record": min(self.references, default=None),
        }


class Result(NamedTuple):
    title: str
    run: Run
    """Its champion is the flight to replay."""
    stars: Stars
    stars_before: Stars
    measures: list[Measure]
    advice: str
    remark: str = ""
    """A comparison with the try before it, or a mission's moral."""

    @property
    def perfect(self) -> bool:
        """Whether this win earns, or completes, the level's stars, of which there is more than one."""
        offered = [star for star, goal in enumerate(goals(self.run.level)) if goal]
        had_all = all(self.stars_before[star] for star in offered)
        stars = self.stars if had_all else either(self.stars, self.stars_before)
        return any(self.stars) and len(offered) > 1 and all(stars[star] for star in offered)

    @property
    def feat(self) -> str:
        """The best that can be said of its figures, if anything."""
        if not any(self.stars):
            return ""
        if names := [each.name.lower() for each in self.measures if each.beats_references]:
            return f"You broke the record: {', '.join(names)}"
        if names := [each.name.lower() for each in self.measures if each.is_record]:
            return f"Your best yet: {', '.join(names)}"
        return ""

    @classmethod
    def of_run(cls, run: Run, before: Record | None, last_try: Run | None = None) -> Self:
        """Of a run whose champion has arrived. `before` is the player's record as the run began."""
        stars, stars_before = earned(run), before.stars if before else NO_STARS
        flights = run.first_arrival.flights if run.first_arrival else run.tally.flights
        compared = before if any(stars) else None  # a run that earns no stars sets no records
        too_late, in_time = any(stars) and lost(run)[2], time_that_counts(run)
        seconds = in_time if too_late and math.isfinite(in_time) else run.champion.time
        time = _time(run.level, seconds, compared)._replace(too_late=too_late)
        measures = [time, _flights(run.level, flights, compared)]
        if (par := run.level.par).fuel is not None:
            fuel = Measure("Fuel", "{:.2f} s", round(run.champion.fuel_used, 2), None, par.fuel, [])
            measures = [fuel, *measures[par.time is None :]]
        advice = next_step(run, either(stars, stars_before))
        return cls("Arrived!", run, stars, stars_before, measures, advice, comparison(run, last_try))

    @classmethod
    def of_launch(cls, launch: Launch, before: Record | None, *, given: bool = False) -> Self:
        """Of one that was won, perhaps with the answer that the player was `given`."""
        level, stars_before = launch.level, before.stars if before else NO_STARS
        stars = launch_stars(launch, given=given)
        compared = None if given or (before and before.was_given) else before
        fewest = len(compared.fewest) if compared and compared.fewest is not None else None
        known = [float(each.pieces) for each in level.references]
        pieces = Measure("Pieces", "{:.0f}", launch.pieces, fewest, level.par.pieces, known)
        advice = _GIVEN if given else _mission_advice(launch, either(stars, stars_before))
        return cls(
            "Won with the answer" if given else "Mission won!",
            launch.shown.run,
            stars,
            stars_before,
            [pieces, _time(level, launch.time or 0, compared)],
            f"{launch.arrivals} of {len(launch.attempts)} swarms arrived. {advice}",
            level.moral if launch.stars[1] else "",
        )


def _time(level: Level, time: float, before: Record | None) -> Measure:
    """Known times are filed to a hundredth of a second, so times are compared as they are shown."""
    best, known = round(before.time, 2) if before else None, [each.time for each in level.references]
    return Measure("Time", "{:.2f} s", round(time, 2), best, level.par.time, known)


def _flights(level: Level, flights: int, before: Record | None) -> Measure:
    best, known = before.flights if before else None, [float(each.flights) for each in level.references]
    return Measure("Flights", "{:,.0f}", flights, best, level.par.flights, known)


def _mission_advice(launch: Launch, stars: Stars) -> str:
    (_, few, fast), par = goals(launch.level), launch.level.par.time
    if par and launch.time and not stars[2] and just_too_slow(launch):
        return f"Only {launch.time - par:.2f} s too slow."
    if few and not stars[1]:
        return f"Can it be done with {counted(launch.level.par.pieces or 0, 'piece')}?"
    if fast and not stars[2]:
        return "Speed may take another way, or more pieces. Stars add up over launches."
    return "Every star is yours."
