"""Results as CSV. They hold only numbers and the game's own words, so a spreadsheet finds nothing to run."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from smartrockets.files import write_text
from smartrockets.training.compare import Variant
from smartrockets.training.records import history_entries
from smartrockets.training.run import Run


def _write(path: Path, rows: Sequence[dict[str, Any]]) -> None:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    write_text(path, text.getvalue())


def write_history(run: Run, path: Path) -> None:
    _write(path, history_entries(run.history))


def write_comparison(variants: Sequence[Variant], path: Path) -> None:
    rows = [
        {
            **variant.choices,
            "seed": trial.seed,
            "generations": len(trial.history),
            "solved": int(trial.first_arrival is not None),
            "first_arrival_generation": trial.first_arrival and trial.first_arrival.generation,
            "first_arrival_flights": trial.first_arrival and trial.first_arrival.flights,
            "best_time": trial.best_time,
            "best_fitness": trial.history["best_fitness"].max(),
        }
        for variant in variants
        for trial in variant.trials
    ]
    _write(path, rows)
