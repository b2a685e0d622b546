"""launch."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from smartrockets.cli.flags import LEVEL, add_force, add_json, add_workers
from smartrockets.cli.output import aside, print_json, progress_bar, say
from smartrockets.files import check_destination
from smartrockets.game.stars import goals
from smartrockets.level import load_level
from smartrockets.level.layouts import read_pieces, with_pieces
from smartrockets.level.library import file_of
from smartrockets.store.runfile import SUFFIX, load_run, save_run
from smartrockets.training import launching
from smartrockets.training.launching import SEEDS, Launch, generations_of


def launch_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help=LEVEL)
    text = "A JSON list of pieces, or a saved launch."
    parser.add_argument("--pieces", type=Path, metavar="FILE", help=text)
    parser.add_argument(
        "--save", type=Path, metavar="RUN", help="Save the middle seed's run, with the pieces."
    )
    add_json(parser)
    add_force(parser)
    add_workers(parser)


def launch(args: Namespace) -> None:
    level = load_level(args.level)
    launching.require_mission(level)
    if args.pieces:
        level = with_pieces(level, _pieces_in(args.pieces), str(args.pieces))
    if args.save:
        check_destination(args.save, args.force)
    with progress_bar(level.name, generations_of(level)) as advance:
        result = launching.launch(
            level, after_step=lambda run: advance(done=run.generation), workers=args.workers
        )
    if args.json:
        print_json(result.report())
    else:
        _describe(result)
    if args.save:
        save_run(result.shown.run, args.save, level_file=file_of(args.level))
        aside(f"Saved to {args.save}")


def _pieces_in(path: Path) -> Sequence[Any]:
    return load_run(path).level.pieces if path.suffix.lower() == SUFFIX else read_pieces(path)


def _describe(result: Launch) -> None:
    level = result.level
    verdict = "won" if result.won else "lost"
    say(f"{level.name}: {verdict}; {result.arrivals} of {len(SEEDS)} seeds arrived")
    say(f"Pieces:         {result.pieces} of {level.tray.allowed}")
    if stuck := result.stuck:
        say(f"Farthest:       ({stuck.place.real:.0f}, {stuck.place.imag:.0f}). {stuck.reason}")
    else:
        say(f"First arrival:  {result.flights:,} flights")
        say(f"Best time:      {result.time:.2f} s")
    for goal, earned in zip(goals(level), result.stars):
        if goal:
            say(f"[{'*' if earned else ' '}] {goal}")
