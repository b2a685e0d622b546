"""Checking one run that was handed in, by growing it again on the teacher's level."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from smartrockets.errors import InputError, counted
from smartrockets.game.stars import NO_STARS, Stars, broken_rules, earned
from smartrockets.level import Level, LevelError
from smartrockets.level.layouts import with_pieces
from smartrockets.level.pieces import Placed
from smartrockets.plugins.parts import used_by
from smartrockets.settings import Settings
from smartrockets.store.engine import engine
from smartrockets.store.runfile import ContradictionError, Summary, load_run, read_summary
from smartrockets.training.changes import Change, NewSettings
from smartrockets.training.launching import launch
from smartrockets.training.replay import regrowing
from smartrockets.training.run import Run

MOST_FLIGHTS = 10_000_000
_NUDGE = 3
"""In px. A piece moved by no more is still a copy."""
Verdict = Literal["genuine", "unknown", "altered"]


class Making(NamedTuple):
    """How a run came about."""

    seed: int
    flights: int
    settings: Settings
    changes: tuple[Change, ...]
    history: bytes
    pieces: tuple[Any, ...]

    @classmethod
    def of(cls, run: Run) -> "Making":
        history = run.history.rows.tobytes()
        return cls(run.seed, run.tally.flights, run.first_settings, run.changes, history, run.level.pieces)

    def is_copy(self, other: "Making") -> bool:
        """One is the other, carries on from it, or has the same pieces in the same places."""
        matched = (any(_alike(mine, theirs) for theirs in other.pieces) for mine in self.pieces)
        if self.pieces and len(self.pieces) == len(other.pieces) and all(matched):
            return True
        first, second = sorted((self, other), key=lambda each: (len(each.history), len(each.changes)))
        return (
            first.settings == second.settings
            and first.changes == second.changes[: len(first.changes)]
            and second.history.startswith(first.history)
        )


def _alike(one: Any, other: Any) -> bool:
    return one.type == other.type and (not isinstance(one, Placed) or abs(one.place - other.place) <= _NUDGE)


class Mark(NamedTuple):
    run: str
    verdict: Verdict
    reason: str | None
    name: str = ""
    level: str = ""
    stars: Stars = NO_STARS
    flights: int | None = None
    """To the first arrival."""
    time: float | None = None
    pieces: int | None = None
    rules_broken: tuple[str, ...] = ()
    making: Making | None = None


def verify_run(path: Path, levels: Sequence[Level], most_flights: int = MOST_FLIGHTS) -> Mark:
    """`levels` are those that it may have been run on. With none, its own is taken on trust."""
    try:
        run, summary = load_run(path), read_summary(path)
    except InputError as error:
        verdict: Verdict = "altered" if isinstance(error, ContradictionError) else "unknown"
        return Mark(str(path), verdict, str(error).removeprefix(f"{path}: "))
    mark = Mark(str(path), "altered", None, summary.name, run.level.name, making=Making.of(run))
    level = _same_course(run.level, levels)
    if level is None:
        return mark._replace(reason=_other_level(run.level, levels))
    verdict, reason = _verdict(run, summary, level, most_flights)
    mark = mark._replace(verdict=verdict, reason=reason, level=level.name)
    return mark if verdict == "altered" else _with_results(mark, run, level)


def _same_course(own: Level, levels: Sequence[Level]) -> Level | None:
    """The level that flies as the run's own does, with the run's pieces on it."""
    for level in sorted(levels, key=lambda each: each.lesson() != own.lesson()) or [own]:
        try:
            placed = with_pieces(level, own.pieces) if level.is_mission else level
        except LevelError:
            continue
        if placed.course() == own.course():
            return placed
    return None


def _other_level(own: Level, levels: Sequence[Level]) -> str:
    """Tells a slip, such as last week's run, from a level that was changed."""
    namesake = next((level for level in levels if level.name == own.name), None)
    if namesake is None:
        return f'it was run on another level, "{own.name}"'
    mine, theirs = vars(namesake.course()), vars(own.course())
    differing = [key for key in mine if key != "pieces" and mine[key] != theirs[key]] or ["pieces"]
    return f"it was run on another level of the same name, which differs in: {', '.join(differing)}"


def _verdict(run: Run, summary: Summary, level: Level, most_flights: int) -> tuple[Verdict, str | None]:
    doubt = _why_it_may_differ(run)
    if summary.best_time != (run.champion.time if run.champion.arrived else None):
        # A pilot's arithmetic depends on the processor. A list of thrusts flies the same on any.
        sure = not doubt or run.settings.controller == "genes"
        return "altered" if sure else "unknown", "its champion does not fly as it claims"
    if run.tally.flights > most_flights:
        return "unknown", f"its {run.tally.flights:,} flights are more than the limit of {most_flights:,}"
    if run.unrecorded:
        return "unknown", "it cannot be grown again, since not all that was done to it is recorded"
    try:
        difference = _first_difference(run, level)
    except InputError as error:
        difference = str(error)
    if not difference:
        return "genuine", None
    return ("unknown", f"it does not grow again here: {doubt}") if doubt else ("altered", difference)


def _all_settings(run: Run) -> list[Settings]:
    return [run.first_settings, *(each.settings for each in run.changes if isinstance(each, NewSettings))]


def _why_it_may_differ(run: Run) -> str:
    """An innocent reason for a run not to repeat itself, if there is one."""
    if plugins := [name for settings in _all_settings(run) for name in used_by(settings)]:
        return f"it used a plug-in, the {plugins[0]}"
    if run.engine != engine():
        return "it was made by another version or on another processor, or a generation was interrupted"
    if any(settings.pilot for settings in _all_settings(run)):
        return "it began from a pilot that may not be here"
    return ""


def _first_difference(run: Run, level: Level) -> str:
    for again in regrowing(run, level, workers=1):
        row = slice(again.generation - 1, again.generation)
        if again.history.rows[row].tobytes() != run.history.rows[row].tobytes():
            return f"generation {again.generation:,} is not what its seed and its changes give"
    agrees = {
        "champion": np.array_equal(again.champion.genome, run.champion.genome),
        "last generation": np.array_equal(again.latest.brood.genomes, run.latest.brood.genomes),
        "first arrival": again.first_arrival == run.first_arrival,
        "record of changes": len(again.changes) == len(run.changes),
        # A file of version 1 kept only the last of several changes between two generations.
        "count of flights": again.tally.flights == run.tally.flights or not run.engine,
    }
    return next((f"its {name} is not what its seed gives" for name in agrees if not agrees[name]), "")


def _with_results(mark: Mark, run: Run, level: Level) -> Mark:
    if level.is_mission:
        result = launch(level)
        if not result.won and not mark.reason:
            mark = mark._replace(reason=f"a launch with its {counted(result.pieces, 'piece')} is lost")
        return mark._replace(
            stars=result.stars, flights=result.flights, time=result.time, pieces=result.pieces
        )
    run.level, run.foreign = level, False  # the teacher's rules and pars count, whoever began it
    return mark._replace(
        stars=earned(run),
        flights=run.first_arrival.flights if run.first_arrival else None,
        time=run.champion.time if run.champion.arrived else None,
        rules_broken=tuple(dict.fromkeys(broken_rules(run))),
    )
