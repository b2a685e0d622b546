"""exam."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from smartrockets.cli.flags import (
    add_json,
    add_output,
    add_workers,
    check_output,
    checked,
)
from smartrockets.cli.output import aside, print_json, print_table, say
from smartrockets.controllers.pilot.hangar import SUFFIX, load_pilot
from smartrockets.errors import InputError
from smartrockets.evolution.options import Option
from smartrockets.flight import Outcome
from smartrockets.level import Level, LevelError, library
from smartrockets.level.values import MAX_FLIGHT_TIME
from smartrockets.store.tables import write_table
from smartrockets.training import exam as exams
from smartrockets.training import syllabus


def readable_levels(names: list[str]) -> tuple[list[Level], int]:
    """The levels, and how many were left out: a broken one in a pack is named, and the rest go on."""
    levels, left_out = [], 0
    for name in names:
        pack = library.find_pack(name)
        if pack is None:
            levels.append(library.load_level(name))
            continue
        for path in pack.levels:
            try:
                levels.append(library.load_level(path))
            except LevelError as error:
                aside(f"Left out {error.source}: {error.problems[0]}")
                left_out += 1
    if left_out and not levels:
        raise InputError("none of the levels can be flown")
    return levels, left_out


def exam_arguments(parser: ArgumentParser) -> None:
    text = "A file, the name of a pilot in your hangar, or ace; or a class, as several files or a folder."
    parser.add_argument("pilot", metavar="PILOT", help=text)
    parser.add_argument("levels", metavar="LEVEL", nargs="+", help="Levels or packs.")
    seconds = checked(Option("number", "", "", 0.25, MAX_FLIGHT_TIME).parse)
    parser.add_argument(
        "--flight-time", type=seconds, metavar="SECONDS", help="In place of each level's own."
    )
    add_output(parser, "FILE.csv")
    add_json(parser)
    add_workers(parser)


def exam(args: Namespace) -> int:
    others = [name for name in args.levels if name.lower().endswith(SUFFIX)]
    levels, left_out = readable_levels([name for name in args.levels if name not in others])
    if not levels:
        raise InputError("name a level or a pack after the pilots")
    if others or args.out or Path(args.pilot).is_dir():
        return int(_examine_class(args, [args.pilot, *others], levels) + left_out > 0)
    results = exams.exam(args.pilot, levels, args.flight_time, args.workers)
    if args.json:
        print_json({"levels": [result.report() for result in results]})
    else:
        for result in results:
            say(f"{result.level.name}: {result.outcome.words} after {result.time:.2f} s")
        say(f"Arrived on {sum(result.arrived for result in results)} of {len(results)}.")
    if any(each.outcome == Outcome.TIMED_OUT and each.time < syllabus.EXAM_TIME for each in results):
        aside(f"A pilot needs time to find the way. Try --flight-time {syllabus.EXAM_TIME:g}.")
    return int(left_out > 0)


def _examine_class(args: Namespace, names: list[str], levels: list[Level]) -> int:
    """Returns how many pilots could not be read."""
    for path in args.out:
        check_output(path, (".csv",), args.force)
    files, pilots = [], {}
    for name in names:
        files += sorted(map(str, Path(name).rglob(f"[!.]*{SUFFIX}"))) if Path(name).is_dir() else [name]
    for file in files:
        try:
            pilots[file] = load_pilot(file)
        except InputError as error:
            aside(f"Left out {error}")
    if not pilots:
        raise InputError(f"{args.pilot} has no {SUFFIX} file that can be read")
    rows = exams.class_marks(pilots, levels, args.flight_time, args.workers)
    table = [row | {"resembles": "; ".join(row["resembles"])} for row in rows]
    if args.json:
        print_json({"pilots": rows})
    else:
        print_table(list(table[0]), [[str(value) for value in row.values()] for row in table])
    for path in args.out:
        write_table(table, path)
        aside(f"Wrote {path}")
    return len(set(files)) - len(pilots)
