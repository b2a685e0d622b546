"""compare."""

import math
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from smartrockets.cli.flags import (
    LEVELS,
    add_json,
    add_output,
    add_settings,
    add_workers,
    check_output,
    count,
)
from smartrockets.cli.given import given_settings
from smartrockets.cli.output import (
    aside,
    print_json,
    print_table,
    progress_bar,
    say,
    termination_as_interrupt,
)
from smartrockets.errors import InputError, describe
from smartrockets.evolution.options import setting_name
from smartrockets.settings import Settings
from smartrockets.store.tables import write_table
from smartrockets.training import statistics
from smartrockets.training.compare import plan
from smartrockets.training.comparison import Comparison, Row

_HEADINGS = "solved", "95% interval", "flights", "95% interval", "middle half", "generation", "time", "best"


def _varied(texts: list[str]) -> dict[str, list[str]]:
    vary: dict[str, list[str]] = {}
    for text in texts:
        name, _, listed = text.partition("=")
        if not (values := [value.strip() for value in listed.split(",") if value.strip()]):
            raise InputError(f"--vary {text}: expected a setting and its values, as in elitism=0,5%")
        vary.setdefault(setting_name(name.lstrip("-")), []).extend(values)
    return vary


def compare_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("levels", metavar="LEVEL", nargs="+", help=LEVELS)
    text = "A setting, or preset, and its values, as in elitism=0,5%%. May be repeated."
    parser.add_argument("--vary", action="append", default=[], metavar="NAME=A,B", help=text)
    text = "Runs of each combination (20), on seeds that count up from --seed, or from 1."
    parser.add_argument("--seeds", type=count(1, 100_000), default=20, metavar="N", help=text)
    budget = parser.add_mutually_exclusive_group()
    budget.add_argument("--generations", type=count(), metavar="N", help="Of each run (100).")
    budget.add_argument("--flights", type=count(), metavar="N", help="Of each run, whatever its population.")
    add_output(parser, "FILE.png|FILE.csv")
    parser.add_argument(
        "--history", type=Path, metavar="FILE.csv", help="Write every generation of every run."
    )
    add_json(parser)
    add_workers(parser)
    add_settings(parser, Settings())


def compare(args: Namespace) -> int:
    first = 1 if args.seed is None else args.seed
    seeds, given = range(first, first + args.seeds), given_settings(args, Settings)
    experiment = plan(args.levels, _varied(args.vary), seeds, given, args.generations, args.flights)
    for path in args.out:
        check_output(path, (".png", ".csv"), args.force)
    if args.history:
        check_output(args.history, (".csv",), args.force)
    with termination_as_interrupt(), progress_bar("Runs", experiment.runs) as advance:
        comparison = experiment.run(args.workers, advance)
    if not comparison.complete:
        done = sum(len(row.trials) for row in comparison.rows)
        aside(f"Stopped after {done:,} of {experiment.runs:,} runs.")
    if args.json:
        print_json(comparison.report())
    else:
        _describe(comparison)
    status = 0
    for path in dict.fromkeys(filter(None, (*args.out, args.history))):
        try:
            _write(comparison, path, history=path == args.history)
            (aside if args.json else say)(f"Wrote {path}")
        except OSError as error:
            aside(f"smartrockets: {describe(error)}")
            status = 1
    return status


def _write(comparison: Comparison, path: Path, history: bool) -> None:
    if path.suffix.lower() == ".png":
        from smartrockets.picture.curves import save_plot

        save_plot(comparison, path)
    else:
        write_table(comparison.history_table() if history else comparison.table(), path)


def _describe(comparison: Comparison) -> None:
    for rows in comparison.by_level():
        trials = rows[0].trials
        budgets = " or ".join(dict.fromkeys(f"{row.budget:,}" for row in rows))
        say(f"{rows[0].level}: seeds {trials[0].seed} to {trials[-1].seed}, {budgets} flights each")
        print_table([*rows[0].settings, *_HEADINGS], [_cells(row) for row in rows])
        for finding in Comparison(rows).findings():
            say(finding.sentence)
        say("")
    say("Flights and generation are medians, to the first arrival; time is the champions' median.")
    say("An unsolved run counts as later and slower than any other.")
    say("A quartile that falls between two runs is midway between them.")


def _cells(row: Row) -> list[str]:
    def span(ends: Sequence[float] | None) -> str:
        return " to ".join(dict.fromkeys(map(flights, ends))) if ends else "-"

    flights = partial(_count, most=row.budget)
    low, median, high = statistics.quartiles(row.flights)
    shares = statistics.share_interval(row.solved, len(row.trials))
    times = statistics.quartiles(row.times)[1], min(row.times)
    return [
        *row.shown.values(),
        f"{row.solved}/{len(row.trials)}",
        f"{shares[0]:.0%} to {shares[1]:.0%}",
        flights(median),
        span(statistics.median_interval(row.flights)),
        span((low, high)),
        _count(statistics.quartiles(row.generations)[1], len(row.trials[0].history)),
        *(f"{time:.2f} s" if time < math.inf else "none" for time in times),
    ]


def _count(value: float, most: int) -> str:
    return f"{value:,.1f}".removesuffix(".0") if value < math.inf else f">{most:,}"
