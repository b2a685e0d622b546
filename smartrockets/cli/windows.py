"""The commands that open a window. Their arguments are checked before arcade is imported."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from smartrockets.cli.flags import LEVEL, add_level_or_run, add_settings
from smartrockets.cli.given import given_settings, resumed_run
from smartrockets.compiled.library import FLIGHT, load, start_loading
from smartrockets.demos.dots import DotsRun
from smartrockets.demos.text import TextRun
from smartrockets.errors import InputError
from smartrockets.level import LevelError, library
from smartrockets.level.reader import read_level
from smartrockets.settings import Settings
from smartrockets.store.flightfile import load_flight
from smartrockets.training.run import Run

if TYPE_CHECKING:
    from smartrockets.ui.navigator import Navigator

_INSTEAD = "With no window, try `smartrockets train wall`; replay takes --out, and text and dots --headless."


@contextmanager
def _window() -> Iterator["Navigator"]:
    """Open the window, let the caller choose its first screen, and run it until it closes."""
    from smartrockets.ui.display import NoWindowError, load_driver

    try:
        load_driver()
        loading = start_loading()[FLIGHT]
        from smartrockets.ui.app import App

        app = App()
    except NoWindowError as error:
        raise InputError(f"{error}\n{_INSTEAD}") from None
    if not app.wait_for(loading, FLIGHT.notice):
        sys.exit()
    load(FLIGHT)
    try:
        yield app.navigator
        app.play()
    except Exception as error:
        error.add_note("Your run and any unsaved edits are kept, and are offered when you start again.")
        raise  # where they cannot be, the error of `shut_down` takes this one's place
    finally:
        app.navigator.shut_down()


def title(args: Namespace) -> None:
    with _window() as navigator:
        from smartrockets.ui.screens.title import TitleScreen

        navigator.open(TitleScreen)


def _level_file(name: str) -> Path:
    """A level that is given as shared text is kept among the player's own, as when it is pasted."""
    return library.file_of(name) or library.keep(library.load_level(name))


def play_arguments(parser: ArgumentParser) -> None:
    add_level_or_run(parser)
    add_settings(parser, Settings())


def play(args: Namespace) -> None:
    if args.resume:
        run = resumed_run(args)
        with _window() as navigator:
            from smartrockets.ui.screens import opening

            opening.resume(navigator, args.resume, run)
        return
    given = given_settings(args, Settings)
    as_it_opens = not given and args.seed is None
    if as_it_opens and (pack := library.find_pack(args.level)):
        with _window() as navigator:
            from smartrockets.ui.screens.levels import open_pack

            open_pack(navigator, pack)
        return
    level = read_level(path := _level_file(args.level))
    settings = None if as_it_opens else level.opening_settings.changed(given)
    with _window() as navigator:
        from smartrockets.ui.screens import opening

        opening.play(navigator, path, settings, args.seed)


def edit_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", nargs="?", help=LEVEL)


def edit(args: Namespace) -> None:
    from smartrockets.editor.document import Document

    try:
        path = _level_file(args.level) if args.level else None
    except LevelError:
        if not args.level.lower().endswith(".json") or library.find_pack(args.level):
            raise
        document = Document.blank(Path(args.level))
    else:
        document = Document.open(path) if path else Document.blank()
    with _window() as navigator:
        from smartrockets.ui.screens import opening

        opening.edit(navigator, document)


def replay(run: Run) -> None:
    with _window() as navigator:
        from smartrockets.ui.screens.champions import ChampionsScreen

        navigator.open(ChampionsScreen.of_run, run)


def demo(run: TextRun | DotsRun, generations: int | None, recall: bool) -> None:
    with _window() as navigator:
        from smartrockets.ui.screens.dots import DotsScreen
        from smartrockets.ui.screens.text import TextScreen

        if isinstance(run, TextRun):
            navigator.open(TextScreen, run, generations, recall)
        else:
            navigator.open(DotsScreen, run, generations, recall)


def race_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("recordings", metavar="FILE.flight", nargs="+", type=Path)


def race(args: Namespace) -> None:
    flights = [load_flight(path) for path in args.recordings]
    for path, flight in zip(args.recordings, flights):
        if flight.level.course() != flights[0].level.course():
            raise InputError(f"{path} was flown on another level than {args.recordings[0]}")
    with _window() as navigator:
        from smartrockets.ui.screens import opening

        opening.race(navigator, flights)
