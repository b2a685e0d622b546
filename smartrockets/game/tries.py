"""A try at a lesson: when it has shown all that it can, and how it compares with the one before."""

from smartrockets.arrays import Array
from smartrockets.game.advice import stalled
from smartrockets.game.stars import Stars, earned, goals, lost, why_no_stars
from smartrockets.settings import Settings
from smartrockets.training.run import Run

PATIENCE = 100
"""The generations to wait for something that has no deadline."""
_BEFORE_A_MOVE = 5
"""Generations without progress."""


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


def awaits_a_move(run: Run) -> bool:
    """Evolution has done what it can, in a lesson about bending. A pick or a cull would come too late."""
    return run.level.tool == "bend" and (run.moves_left or 0) > 0 and stalled(run, _BEFORE_A_MOVE)


def why_turbo_stops(start: Run, run: Run) -> str:
    """For a turbo that began at `start`. Empty while it goes on, as one begun with the stars settled does."""
    if not run.level.is_lesson or not any(_open_stars(start)):
        return ""
    if awaits_a_move(run) and not awaits_a_move(start):  # or it would spend the second star's flights
        return "they have stopped improving, and it is your move"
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


def _best_flight(run: Run) -> str:
    """The figure that the third star asks about, of a run that has arrived, as its result card has it."""
    if run.level.par.fuel is not None:
        return f"{run.champion.fuel_used:.2f} s of fuel"
    return f"{run.champion.time:.2f} s"


def summary(run: Run) -> str:
    """What a try came to."""
    if run.first_arrival is None:
        return f"no arrival in {run.tally.flights:,} flights"
    best = f"by {run.tally.flights:,} a best flight of {_best_flight(run)}"
    return f"an arrival after {run.first_arrival.flights:,} flights, and {best}"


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
    best, best_before = _best_flight(run), _best_flight(last)
    still_improving = _open_stars(run)[2]
    if best != best_before and not still_improving:
        said += f", and took {best}, not {best_before}"
    return f"{said}."
