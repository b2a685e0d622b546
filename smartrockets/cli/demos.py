"""text and dots."""

from argparse import ArgumentParser, Namespace
from typing import Any

from smartrockets.cli import windows
from smartrockets.cli.flags import add_json, add_settings, checked, count
from smartrockets.cli.given import given_settings
from smartrockets.cli.output import patient_interrupt, print_json, progress_bar, say
from smartrockets.demos.board import Board, Cell
from smartrockets.demos.demo import Demo
from smartrockets.demos.dots import DotsRun, DotsSettings
from smartrockets.demos.text import DEFAULT_PHRASE, TextRun, TextSettings, checked_phrase, settings_for
from smartrockets.errors import InputError

TEXT_GENERATIONS = 100_000
DOTS_GENERATIONS = 60


def cell(text: str) -> Cell:
    try:
        x, y = map(int, text.split(","))
    except ValueError:
        raise InputError(f"found {text!r:.40}; expected two whole numbers, as in 10,70") from None
    return x, y


def _demo_arguments(parser: ArgumentParser, generations: str) -> None:
    parser.add_argument("--headless", action="store_true", help="Run with no window. --json implies it.")
    parser.add_argument("--generations", type=count(), metavar="N", help=generations)
    add_json(parser)


def _evolve(run: Demo[Any], generations: int, total: int | None) -> None:
    with patient_interrupt() as interrupted, progress_bar(f"Seed {run.seed}", total) as advance:
        while True:
            run.step()
            advance()
            if run.finished or run.generation >= generations or interrupted.is_set():
                return


def text_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("phrase", metavar="PHRASE", nargs="?", default=DEFAULT_PHRASE)
    _demo_arguments(parser, f"Give up after so many ({TEXT_GENERATIONS:,}).")
    add_settings(parser, settings_for(DEFAULT_PHRASE))


def text(args: Namespace) -> None:
    phrase, given = checked_phrase(args.phrase), given_settings(args, TextSettings)
    run = TextRun(phrase, settings_for(phrase).changed(given), args.seed)
    if not (args.headless or args.json):
        windows.demo(run, args.generations, recall=not given and args.seed is None)
        return
    _evolve(run, args.generations or TEXT_GENERATIONS, args.generations)
    if args.json:
        print_json(run.report())
    else:
        say(run.result)
        result = "Matched" if run.solved else "No match"
        say(f"{result} after {run.generation:,} generations, seed {run.seed}.")


def dots_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--goal", type=checked(cell), metavar="X,Y", help="The goal's cell (5,40).")
    _demo_arguments(parser, f"How many to run ({DOTS_GENERATIONS}).")
    add_settings(parser, DotsSettings())


def dots(args: Namespace) -> None:
    given = given_settings(args, DotsSettings)
    run = DotsRun(DotsSettings().changed(given), args.seed, Board(goal=args.goal) if args.goal else None)
    if not (args.headless or args.json):
        windows.demo(run, args.generations, recall=not given and args.seed is None)
        return
    _evolve(run, args.generations or DOTS_GENERATIONS, args.generations or DOTS_GENERATIONS)
    if args.json:
        print_json(run.report() | {"shortest": run.board.shortest})
    else:
        result = f"The best dot arrives in {run.result} moves" if run.solved else "No dot arrives"
        say(f"{result} after {run.generation:,} generations, seed {run.seed}.")
        say(f"The shortest way is {run.board.shortest} moves.")
