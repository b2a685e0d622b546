"""school."""

import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

import numpy as np

from smartrockets.cli.exam import readable_levels
from smartrockets.cli.flags import (
    add_force,
    add_json,
    add_settings,
    add_workers,
    count,
)
from smartrockets.cli.given import given_settings
from smartrockets.cli.output import aside, patient_interrupt, print_json, progress_bar, say
from smartrockets.controllers.pilot.hangar import keep_pilot, save_pilot
from smartrockets.controllers.pilot.pilot import MAX_NAME, Pilot
from smartrockets.errors import InputError, counted, describe, printable
from smartrockets.evolution import Breeding
from smartrockets.files import check_destination
from smartrockets.settings import SCHOOL_SETTINGS, SENSES, Settings
from smartrockets.training import syllabus
from smartrockets.training.school import FULL_SCHOOLING, School

SCHOOL_FLAGS = (
    *("pilot", "optimiser", "fitness", "spread", "learning_rate"),
    *Breeding.options(),
    *(f"sense_{sense}" for sense in SENSES),
)
_SAVE_SECONDS = 5


def _opened(args: Namespace) -> School:
    settings = SCHOOL_SETTINGS.changed(given_settings(args, Settings))
    levels, _ = readable_levels(args.levels)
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
