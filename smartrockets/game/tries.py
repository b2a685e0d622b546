"""A try at a lesson: when it has shown all that it can, and how it compares with the one before."""

import math

from smartrockets.arrays import Array
from smartrockets.game.stars import Stars, earned, goals, lost, time_that_counts, why_no_stars
from smartrockets.settings import Settings
from smartrockets.training.run import Run

PATIENCE = 100
"""The generations to wait for something that has no deadline."""


def _open_stars(run: Run) -> list[bool]:
    """Those that the run has neither earned nor lost."""
    return [
        bool(goal) and not won and not gone
        for goal, won, gone in zip(goals(run.level), earned(run), lost(run))
    ]


def needs_another_try(run: Run, owned: Stars) -> bool:
    """The player lacks a star, and this run can give none that they lack."""
    lacking = [bool(goal) and not won for goal, won in zip(goals(run.level), owned)]
    return any(lacking) and all(gone for lacks, gone in zip(lacking, lost(run)) if lacks)


def why_turbo_stops(start: Run, run: Run) -> str:
    """For a turbo that began at `start`. Empty while it goes on, as one begun with the stars settled does."""
    if not run.level.is_lesson or not any(_open_stars(start)):
        return ""
    _, soon, fast = still_open = _open_stars(run)
    if not any(still_open):
        if why_no_stars(run):
            return "this run earns no stars"
        return "this try has no more stars to win" if any(lost(run)) else "every star is won"
    has_deadline = soon or (fast and run.level.par.within is not None)
    if has_deadline or run.generation < start.generation + PATIENCE:
        return ""
    missing = "they are still short of the third star" if run.champion.arrived else "none has arrived"
    return f"after {run.generation:,} generations {missing}"


def rows_to_compare(last: Run, settings: Settings) -> Array:
    """A try's history, with its best fitness as the sharpness of other settings would have it."""
    rows, old = last.history.rows.copy(), last.first_settings
    if old.fitness == settings.fitness == Settings.fitness and old.sharpness:
        rows["best_fitness"] **= settings.sharpness / old.sharpness
    return rows


def summary(run: Run) -> str:
    """What a try came to."""
    if run.first_arrival is None:
        return f"no arrival in {run.tally.flights:,} flights"
    arrival, time = f"an arrival after {run.first_arrival.flights:,} flights", time_that_counts(run)
    return arrival if math.isinf(time) else f"{arrival}, and a best time of {time:.2f} s"


def comparison(run: Run, last: Run | None) -> str:
    """What was changed since the last try, and what that did. Empty where there is nothing fair to say."""
    if last is None or run.first_arrival is None or run.changes:
        return ""
    new_seed = "the seed" if run.seed != last.seed else ""
    changed = ", ".join(filter(None, [run.first_settings.describe(last.first_settings), new_seed]))
    flights = run.first_arrival.flights
    if not changed or (last.first_arrival is None and last.tally.flights < flights):
        return ""
    said = f"You changed: {changed}. They arrived after {flights:,} flights"
    if last.first_arrival is None:
        return f"{said}. Your last try had not after {last.tally.flights:,}."
    before = last.first_arrival.flights
    said += ", as before" if flights == before else f", not {before:,}"
    time, time_before = time_that_counts(run), time_that_counts(last)
    if math.isfinite(time + time_before) and round(time, 2) != round(time_before, 2):
        said += f", and flew it in {time:.2f} s, not {time_before:.2f} s"
    return f"{said}."
