"""The three stars of a level."""

import math
from collections.abc import Iterator

import numpy as np

from smartrockets.errors import counted
from smartrockets.level import Level
from smartrockets.level.model import Par
from smartrockets.settings import Settings
from smartrockets.training.changes import settings_flown
from smartrockets.training.launching import Launch
from smartrockets.training.run import Run

Stars = tuple[bool, bool, bool]
NO_STARS: Stars = (False, False, False)
_NEARLY = 1.1


def either(first: Stars, second: Stars) -> Stars:
    return first[0] or second[0], first[1] or second[1], first[2] or second[2]


def goals(level: Level) -> list[str | None]:
    """What each star takes; None for one that the level has no par for."""
    par = level.par
    if level.is_mission:
        few_pieces = None if par.pieces is None else f"Win with {counted(par.pieces, 'piece')}"
        return ["Win", few_pieces, _third_goal(par)]
    few_flights = None if par.flights is None else f"Arrive within {par.flights:,} flights"
    fast = _third_goal(par)
    if par.time is not None and par.within is not None:
        fast = f"{fast} within {par.within:,} flights"
    return ["Arrive", few_flights, fast]


def _third_goal(par: Par) -> str | None:
    parts = []
    if par.time is not None:
        parts.append(f"in {par.time:g} s")
    if par.fuel is not None:
        parts.append(f"on {par.fuel:g} s of fuel")
    return f"Fly it {', '.join(parts)}" if parts else None


def broken_rules(run: Run) -> Iterator[str]:
    if run.level.is_mission:
        yield "a mission is judged by a launch"
    if run.foreign:
        yield "it was begun by another player"
    if run.level.opening_seed not in (None, run.seed):
        yield f"this lesson is flown on seed {run.level.opening_seed}"
    if run.helped:
        yield "a player's flight was added"
    if run.level_changed:
        yield "its level was changed"
    if run.moves_left is not None and run.moves_left < 0:
        allowed = run.level.allowed_moves
        yield "it made more moves than the lesson gives" if allowed else "moves are not part of this lesson"
    for settings in (run.first_settings, *settings_flown(run.changes, run.generation)):
        for name in run.level.forbidden(settings):
            yield f"{settings.options()[name].label.lower()} is not part of this lesson"
        if (most := run.level.max_changes) and len(run.level.changes_spent(settings)) > most:
            yield f"this lesson allows {counted(most, 'change')} at a time"
        if _has_a_head_start(run.level, settings):
            yield "it began from a trained pilot"


def _has_a_head_start(level: Level, settings: Settings) -> bool:
    """A pilot's schooling is not counted in a run's flights, so the level must offer one."""
    offered = level.opening_settings.pilot or "pilot" in (level.adjustable or ())
    return settings.controller == "pilot" and bool(settings.pilot) and not offered


def why_no_stars(run: Run) -> str:
    """The first rule that a run has broken, if any."""
    return next(broken_rules(run), "")


def time_that_counts(run: Run) -> float:
    """The best time within the flights that the par allows for it. Infinite where none of them arrived."""
    within = run.level.par.within
    if within is None:
        return run.champion.time if run.champion.arrived else math.inf
    rows = run.history.rows[:within]  # enough of them, however long the run
    times = rows["best_cost"][rows["population"].cumsum() <= within]
    return float(np.fmin.reduce(times, initial=math.inf))


def _too_late(run: Run) -> bool:
    """The flights within which the par time had to be met are spent, and none of them met it."""
    par = run.level.par
    if par.time is None or par.within is None:
        return False
    spent = run.history.rows["population"][: par.within].sum() >= par.within
    return bool(spent and time_that_counts(run) > par.time)


def lost(run: Run) -> Stars:
    """The stars that a run can no longer earn, however long it goes on."""
    if run.level.is_mission:
        return NO_STARS
    if why_no_stars(run):
        return True, True, True
    flights = run.first_arrival.flights if run.first_arrival else run.tally.flights
    par = run.level.par.flights
    return False, par is not None and flights > par, _too_late(run)


def missed(run: Run, owned: Stars) -> list[bool]:
    """The stars that the player lacks, and that the run can no longer earn."""
    return [bool(goal) and gone and not won for goal, gone, won in zip(goals(run.level), lost(run), owned)]


def earned(run: Run) -> Stars:
    if why_no_stars(run) or run.first_arrival is None or not run.champion.arrived:
        return NO_STARS
    par, champion = run.level.par, run.champion
    soon_enough = par.flights is not None and run.first_arrival.flights <= par.flights
    return True, soon_enough, par.met_by(champion.time, champion.fuel_used) and not _too_late(run)


def launch_stars(launch: Launch, *, given: bool) -> Stars:
    """An answer that the player was `given` earns only the first."""
    return (launch.won, False, False) if given else launch.stars


def just_too_slow(launch: Launch) -> bool:
    """It won, and came so near to the par time that the same plan may still meet it."""
    par, time = launch.level.par.time, launch.time
    return par is not None and time is not None and par < time <= par * _NEARLY
