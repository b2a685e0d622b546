"""school and exam."""

import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

import numpy as np

from smartrockets.cli.flags import (
    add_force,
    add_json,
    add_output,
    add_settings,
    add_workers,
    check_output,
    checked,
    count,
)
from smartrockets.cli.given import given_settings
from smartrockets.cli.output import aside, patient_interrupt, print_json, print_table, progress_bar, say
from smartrockets.controllers.pilot.hangar import SUFFIX, keep_pilot, load_pilot, save_pilot
from smartrockets.controllers.pilot.pilot import MAX_NAME, Pilot
from smartrockets.errors import InputError, counted, describe, printable
from smartrockets.evolution import Breeding
from smartrockets.evolution.options import Option
from smartrockets.files import check_destination
from smartrockets.flight import Outcome
from smartrockets.level import Level, LevelError, library
from smartrockets.level.values import MAX_FLIGHT_TIME
from smartrockets.settings import SCHOOL_SETTINGS, SENSES, Settings
from smartrockets.store.tables import write_table
from smartrockets.training import exam as exams
from smartrockets.training import syllabus
from smartrockets.training.school import FULL_SCHOOLING, School

SCHOOL_FLAGS = (
    *("pilot", "optimiser", "fitness", "spread", "learning_rate"),
    *Breeding.options(),
    *(f"sense_{sense}" for sense in SENSES),
)
_SAVE_SECONDS = 5


def _levels(names: list[str]) -> tuple[list[Level], int]:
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


def _opened(args: Namespace) -> School:
    settings = SCHOOL_SETTINGS.changed(given_settings(args, Settings))
    levels, _ = _levels(args.levels)
    school = School(levels, settings=settings, seed=args.seed, workers=args.workers)
    if 0 < args.flights < school.next_flights:
        raise InputError(f"--flights {args.flights} is less than one generation of {school.next_flights}")
    return school


def _saved(pilot: Pilot, path: Path) -> Path:
    """Where the pilot went: to the hangar, if its own file cannot be written."""
    try:
        save_pilot(pilot, path)
        return path
    except OSError as error:
        aside(f"Could not save: {describe(error)}")
        return keep_pilot(pilot)


def school_arguments(parser: ArgumentParser) -> None:
    text = "Levels or packs. By default, newly generated levels in each generation."
    parser.add_argument("levels", metavar="LEVEL", nargs="*", help=text)
    text = "Save the pilot here every 5 s, and at the end."
    parser.add_argument("--save", type=Path, metavar="FILE.pilot", required=True, help=text)
    text = f"The most flights to fly ({FULL_SCHOOLING:,}). 0 saves a pilot that has learned nothing."
    parser.add_argument("--flights", type=count(0), default=FULL_SCHOOLING, metavar="N", help=text)
    parser.add_argument("--name", help="The pilot's name. By default, the file's.")
    for add in (add_json, add_force, add_workers):
        add(parser)
    add_settings(parser, SCHOOL_SETTINGS, SCHOOL_FLAGS)


def school(args: Namespace) -> int:
    check_destination(args.save, args.force)
    school, name = _opened(args), printable(args.name or args.save.stem)[:MAX_NAME]
    began, save_at, path = time.perf_counter(), time.monotonic() + _SAVE_SECONDS, args.save
    with patient_interrupt() as interrupted:
        with progress_bar(f"Seed {school.seed}", args.flights // school.next_flights) as advance:
            while school.flights + school.next_flights <= args.flights and not interrupted.is_set():
                try:
                    school.step()
                except BaseException:
                    if school.generation:
                        aside(f"Saved to {_saved(school.pilot.but(name=name), path)}")
                    raise
                arrived = np.mean([lesson.flights.arrived for lesson in school.lessons])
                advance(f"{arrived:.0%} of the class arrive")
                if time.monotonic() >= save_at:
                    path = _saved(school.pilot.but(name=name), path)
                    save_at = time.monotonic() + _SAVE_SECONDS
        path = _saved(school.pilot.but(name=name), path)
    seconds = time.perf_counter() - began
    if interrupted.is_set():
        aside(f"Stopped after generation {school.generation:,}.")
    aside(f"Saved to {path}")
    _report(school, seconds, args.json)
    return int(path != args.save)


def _report(school: School, seconds: float, as_json: bool) -> None:
    tests = len(syllabus.test_levels())
    arrived = round(school.test() * tests)
    if as_json:
        work = {"generations": school.generation, "flights": school.flights, "seconds": seconds}
        print_json({"seed": school.seed, **work, "test": {"levels": tests, "arrived": arrived}})
    else:
        flown = f"{school.flights:,} flights in {seconds:.1f} s"
        say(f"Seed {school.seed}: {counted(school.generation, 'generation')} ({flown})")
        say(f"The pilot arrives on {arrived} of {tests} test levels that it has never flown.")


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
    levels, left_out = _levels([name for name in args.levels if name not in others])
    if not levels:
        raise InputError("name a level or a pack after the pilots")
    if others or args.out or Path(args.pilot).is_dir():
        return int(_examine_class(args, [args.pilot, *others], levels) + left_out > 0)
    results = exams.exam(args.pilot, levels, args.flight_time, args.workers)
    if args.json:
        print_json({"levels": [result.report() for result in results]})
    else:
        _say_results(results)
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


def _say_results(results: list[exams.ExamResult]) -> None:
    for result in results:
        say(f"{result.level.name}: {result.outcome.words} after {result.time:.2f} s")
    say(f"Arrived on {sum(result.arrived for result in results)} of {len(results)}.")
