"""verify."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from smartrockets.cli.flags import add_json, add_output, add_workers, check_output, count
from smartrockets.cli.output import (
    aside,
    print_json,
    print_table,
    progress_bar,
    say,
    termination_as_interrupt,
)
from smartrockets.game import marking
from smartrockets.game.verifying import MOST_FLIGHTS
from smartrockets.store.tables import write_table

_SHOWN = "level", "rank", "run", "verdict", "stars", "flights", "time", "total_flights"


def verify_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("runs", metavar="RUN", nargs="+", type=Path, help="Run files, or folders of them.")
    parser.add_argument("--level", metavar="LEVEL", help="The level that was set, or a pack of them.")
    text = f"Do not grow a run of more flights than this again ({MOST_FLIGHTS:,})."
    parser.add_argument("--flights", type=count(1, 10**12), default=MOST_FLIGHTS, metavar="N", help=text)
    add_output(parser, "FILE.csv")
    text = "Also write a total for each folder, where each student has one."
    parser.add_argument("--totals", type=Path, metavar="FILE.csv", help=text)
    add_json(parser)
    add_workers(parser)


def verify(args: Namespace) -> None:
    for path in filter(None, (*args.out, args.totals)):
        check_output(path, (".csv",), args.force)
    files = marking.run_files(args.runs)
    with termination_as_interrupt(), progress_bar("Runs", len(files)) as advance:
        rows = marking.verify(
            files, args.level, most_flights=args.flights, workers=args.workers, progress=advance
        )
    table = [{name: _cell(value) for name, value in row.items()} for row in marking.ranked(rows)]
    if args.json:
        print_json({"runs": rows})
    else:
        print_table(_SHOWN, [[str(row[name]) for name in _SHOWN] for row in table])
        for row in filter(_notes, table):
            say(f"{row['run']}: {_notes(row)}")
    if args.level is None:
        aside("Each run was checked on its own copy of its level. Add --level to check against yours.")
    written = dict.fromkeys(args.out, table) | ({args.totals: marking.totals(rows)} if args.totals else {})
    for path, content in written.items():
        write_table(content, path)
        (aside if args.json else say)(f"Wrote {path}")


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        return "; ".join(map(str, value))
    if isinstance(value, float):
        return round(value, 3)
    return "" if value is None else value


def _notes(row: dict[str, Any]) -> str:
    claim = row["stars_claimed"] and f"it claims {row['stars_claimed']} of 3 stars"
    copies = row["duplicates"] and f"the same run as {row['duplicates']}"
    return "; ".join(filter(None, (row["reason"], claim, row["rules_broken"], copies)))
