"""The commands. Only the one that is asked for is imported."""

import sys
from argparse import Action, ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from smartrockets.cli.output import aside
from smartrockets.errors import printable

_COMMANDS = {
    "play": ("windows.play", "Watch rockets learn a level, which reloads when saved; or open a pack."),
    "edit": ("windows.edit", "Draw a level."),
    "check": ("levels.check", "Report everything that is wrong with levels."),
    "list": ("packs.list_packs", "List packs and their levels."),
    "pack": ("packs.pack", "Write levels as one zip, to send to others."),
    "share": ("packs.share", "Print a level as one line of text, to paste into a chat."),
    "new": ("levels.new", "Write a starter level, or generate a maze, caves, rooms and more."),
    "render": ("levels.render", "Draw a level into a PNG file."),
    "train": ("training.train", "Evolve rockets with no window."),
    "launch": ("missions.launch", "Try some pieces on a mission, and print the verdict."),
    "replay": ("training.replay", "Show how a saved run's champion came about."),
    "race": ("windows.race", "Fly against recorded flights, such as a Gymnasium agent's."),
    "compare": ("comparing.compare", "Try settings against each other over many seeds."),
    "verify": ("marking.verify", "Check runs that were handed in, and rank them."),
    "school": ("school.school", "Evolve one pilot on many levels."),
    "exam": ("exam.exam", "Fly a pilot once on each of some levels."),
    "text": ("demos.text", "Evolve a phrase, a character to a gene."),
    "dots": ("demos.dots", "Evolve dots that walk a grid."),
}
"""Each command's function in this package. Beside it, FUNCTION_arguments declares what it takes."""
_EVOLVING = "play", "edit", "train", "launch", "replay", "compare", "verify", "school", "text", "dots"


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(f"smartrockets {version('smartrockets')}")
        sys.exit()


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)}\nSee `{self.prog} --help`.\n")


def _plugin(parser: ArgumentParser) -> None:
    text = "Run this Python file first, for the parts that it registers. May be repeated."
    parser.add_argument("--plugin", type=Path, action="append", default=[], metavar="FILE.py", help=text)


def _load_plugins(paths: Sequence[Path]) -> None:
    from smartrockets.plugins import parts
    from smartrockets.plugins.files import load_plugin

    for path in paths:
        load_plugin(path)
    if not parts.added:
        aside('Note: the plug-in registers nothing. It needs a line such as @register.optimiser("mine").')


def _note_shadowed(names: Sequence[str]) -> None:
    from smartrockets.level.library import shadowed

    for name in names:
        if own := shadowed(name):
            aside(f'Note: "{name}" is the bundled level. Your own is "{own.name}".')


def _function(path: str) -> Callable[..., Any]:
    module, name = path.split(".")
    function: Callable[..., Any] = getattr(import_module(f"smartrockets.cli.{module}"), name)
    return function


def parse(arguments: Sequence[str] | None) -> Namespace:
    # Plug-ins come before the other flags, which may name what a plug-in adds.
    early = _Parser("smartrockets", add_help=False, allow_abbrev=False)
    _plugin(early)
    found, others = early.parse_known_args(arguments)
    chosen = next((word for word in others if not word.startswith("-")), None)
    if found.plugin and chosen in (None, *_EVOLVING):
        _load_plugins(found.plugin)
    parser = _build(chosen)
    args = parser.parse_args(arguments)
    if "resume" in args and (args.resume is None) == (args.level is None):
        parser.error(f"{chosen} needs either a LEVEL or --resume RUN")
    args.command = _function(_COMMANDS[chosen][0] if chosen else "windows.title")
    _note_shadowed([name for name in getattr(args, "levels", [getattr(args, "level", None)]) if name])
    return args


def _build(chosen: str | None) -> ArgumentParser:
    about = "Rockets that evolve their way through levels. With no command, opens the title screen."
    root = _Parser("smartrockets", description=about, allow_abbrev=False)
    root.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    _plugin(root)
    commands = root.add_subparsers(title="commands", metavar="COMMAND")
    for name, (function, text) in _COMMANDS.items():
        parser = commands.add_parser(name, help=text, description=text, allow_abbrev=False)
        if name in _EVOLVING:
            _plugin(parser)
        if name == chosen:
            _function(f"{function}_arguments")(parser)
    return root
