"""The three stars of a level."""

from smartrockets.level import Level
from smartrockets.training.run import Run

Stars = tuple[bool, bool, bool]
NO_STARS: Stars = (False, False, False)


def goals(level: Level) -> list[str | None]:
    """What each star takes; None for one that the level has no par for."""
    par = level.par
    return [
        "Arrive",
        None if par.flights is None else f"Arrive within {par.flights:,} flights",
        None if par.time is None else f"Fly it in {par.time:g} s",
    ]


def why_no_stars(run: Run) -> str:
    """The rule that a run has broken, if any."""
    if run.foreign:
        return "it was begun by another player"
    if run.level.opening_seed not in (None, run.seed):
        return f"this lesson is flown on seed {run.level.opening_seed}"
    if run.helped:
        return "a player's flight was added"
    if run.level_changed:
        return "its level was changed"
    for generation, settings in run.settings_log:
        if generation <= run.generation and (outside := run.level.outside_lesson(settings)):
            return f"{settings.options()[outside[0]].label.lower()} is not part of this lesson"
    return ""


def earned(run: Run) -> Stars:
    if why_no_stars(run) or run.first_arrival is None or not run.champion.arrived:
        return NO_STARS
    par = run.level.par
    return True, run.first_arrival.flights <= (par.flights or 0), run.champion.time <= (par.time or 0)
