"""A class's runs, checked and ranked."""

import math
import os
import zipfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from smartrockets.controllers.pilot.hangar import SUFFIX as PILOT_SUFFIX
from smartrockets.errors import InputError
from smartrockets.game.verifying import MOST_FLIGHTS, Making, Mark, verify_run
from smartrockets.level.library import AnyLevel
from smartrockets.settings import Settings
from smartrockets.store.runfile import SUFFIX
from smartrockets.training.changes import NewSettings
from smartrockets.training.exam import levels_of
from smartrockets.training.parallel import results_of

_VERDICTS = "genuine", "unknown", "altered"


def run_files(names: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """A folder stands for all the run files in it and below it, whatever they have been renamed to."""
    files = []
    for path in map(Path, [names] if isinstance(names, str | os.PathLike) else names):
        if path.suffix.lower() == PILOT_SUFFIX:
            raise InputError(f"{path} is a pilot, and not a run; mark pilots with exam")
        if not path.is_dir():
            files.append(path)
            continue
        found = [
            each for each in path.rglob("[!.]*") if each.suffix.lower() == SUFFIX or zipfile.is_zipfile(each)
        ]
        if not found:
            raise InputError(f"{path} has no {SUFFIX} file in it")
        files += sorted(found)
    return files


def verify(
    runs: Iterable[str | os.PathLike[str]],
    level: AnyLevel | None = None,
    *,
    most_flights: int = MOST_FLIGHTS,
    workers: int | None = None,
    progress: Callable[[], None] = lambda: None,
) -> list[dict[str, Any]]:
    """Grow each run again, on a level or on any of a pack's. Gives a row for each, in the order given."""
    levels = [] if level is None else levels_of([level])
    files, marks = run_files(runs), []
    jobs = [(path.resolve(), levels, most_flights) for path in files]  # a worker may be in another folder
    try:
        with results_of(verify_run, jobs, workers) as results:
            for path, mark in zip(files, results):
                marks.append(mark._replace(run=str(path)))
                progress()
    except KeyboardInterrupt:
        marks += [Mark(str(path), "unknown", "stopped before it was checked") for path in files[len(marks) :]]
    return [_row(mark, marks) for mark in marks]


def _standing(mark: Mark) -> tuple[float, ...]:
    """Lower is better."""
    figures = (math.inf if figure is None else figure for figure in (mark.time, mark.flights))
    return _VERDICTS.index(mark.verdict), -sum(mark.stars), bool(mark.rules_broken), *figures


def _is_copy(one: Mark, other: Mark) -> bool:
    return bool(one.making and other.making and one.making.is_copy(other.making))


def _changes(making: Making) -> Iterator[str]:
    settings = making.settings
    for change in making.changes:
        if isinstance(change, NewSettings):
            what, settings = change.settings.describe(settings), change.settings
        else:
            what = change.mark
        yield f"after generation {change.after}: {what}"


def _making(making: Making | None) -> dict[str, Any]:
    if making is None:
        return dict.fromkeys(("total_flights", "seed", "settings", "changes"))
    return {
        "total_flights": making.flights,
        "seed": making.seed,
        "settings": making.settings.describe(Settings()) or "classic",
        "changes": list(_changes(making)),
    }


def _row(mark: Mark, marks: list[Mark]) -> dict[str, Any]:
    rivals = [other for other in marks if other.level == mark.level and other is not mark]
    rank = 1 + sum(_standing(other) < _standing(mark) for other in rivals)
    return {
        "run": mark.run,
        "verdict": mark.verdict,
        "reason": mark.reason,
        "level": mark.level,
        "rank": rank if mark.level and mark.verdict != "altered" else None,
        "stars": None if mark.verdict == "unknown" else sum(mark.stars),
        "which_stars": [star for star in (1, 2, 3) if mark.stars[star - 1] and mark.verdict == "genuine"],
        "stars_claimed": sum(mark.stars) if mark.verdict == "unknown" else None,
        "flights": mark.flights,
        "time": mark.time,
        "pieces": mark.pieces,
        "rules_broken": list(mark.rules_broken),
        "duplicates": [other.run for other in rivals if _is_copy(mark, other)],
        **_making(mark.making),
        "name": mark.name,
    }


def ranked(rows: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """Level by level, the best first. Those with no rank come last."""
    return sorted(rows, key=lambda row: (row["rank"] is None, row["level"], row["rank"] or 0))


def totals(rows: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """A row for each folder of runs, taken as one student's. Stars add up over runs, as in the game."""
    folders: dict[Path, list[dict[str, Any]]] = {}
    for row in rows:
        folders.setdefault(Path(row["run"]).parent, []).append(row)
    return [_total(folder, own) for folder, own in sorted(folders.items())]


def _total(folder: Path, rows: list[dict[str, Any]]) -> dict[str, Any]:
    stars = {(row["level"], star) for row in rows for star in row["which_stars"]}
    copied = [row for row in rows if any(Path(other).parent != folder for other in row["duplicates"])]
    return {
        "folder": str(folder),
        "runs": len(rows),
        "levels_won": len({level for level, _ in stars}),
        "stars": len(stars),
        "not_genuine": sum(row["verdict"] != "genuine" for row in rows),
        "shared_with_others": len(copied),
    }
