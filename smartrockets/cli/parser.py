"""The commands and their arguments."""

import sys
from argparse import Action, ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from smartrockets.cli import comparing, demos, levels, marking, missions, packs, pilots, training, windows
from smartrockets.cli.flags import add_settings, checked, count
from smartrockets.cli.output import aside
from smartrockets.demos.dots import DotsSettings
from smartrockets.demos.text import DEFAULT_PHRASE, settings_for
from smartrockets.errors import printable
from smartrockets.evolution.algorithm import parse_seed
from smartrockets.evolution.options import Option
from smartrockets.game.verifying import MOST_FLIGHTS
from smartrockets.level.generate import KINDS
from smartrockets.level.library import shadowed
from smartrockets.level.values import MAX_FLIGHT_TIME
from smartrockets.plugins import parts
from smartrockets.plugins.files import load_plugin
from smartrockets.settings import SCHOOL_SETTINGS, Settings

_LEVEL = "A path, a level's name, PACK/NAME, or a level shared as text."
_EVOLVING = "play", "edit", "train", "launch", "replay", "compare", "verify", "school", "text", "dots"
_LEVELS = f"{_LEVEL} A pack stands for all its levels."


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


def _load_plugins(arguments: Sequence[str] | None) -> None:
    """Before the other flags are read, since they may name what a plug-in adds."""
    early = _Parser("smartrockets", add_help=False, allow_abbrev=False)
    _plugin(early)
    found, others = early.parse_known_args(arguments)
    if not others or others[0] in _EVOLVING:
        for path in found.plugin:
            load_plugin(path)
        if found.plugin and not parts.added:
            aside('Note: the plug-in registers nothing. It needs a line such as @register.optimiser("mine").')


def parse(arguments: Sequence[str] | None) -> Namespace:
    _load_plugins(arguments)
    args = _build().parse_args(arguments)
    for name in getattr(args, "levels", [getattr(args, "level", None)]):
        if name and (own := shadowed(name)):
            aside(f'Note: "{name}" is the bundled level. Your own is "{own.name}".')
    return args


def _build() -> ArgumentParser:
    about = "Rockets that evolve their way through levels. With no command, opens the title screen."
    root = _Parser("smartrockets", description=about, allow_abbrev=False)
    root.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    _plugin(root)
    root.set_defaults(command=windows.title)
    commands = root.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, run: Callable[[Namespace], int | None], text: str) -> ArgumentParser:
        parser = commands.add_parser(name, help=text, description=text, allow_abbrev=False)
        parser.set_defaults(command=run)
        if name in _EVOLVING:
            _plugin(parser)
        return parser

    play = command(
        "play", windows.play, "Watch rockets learn a level, which reloads when saved; or open a pack."
    )
    _level_or_run(play)
    add_settings(play, Settings())
    edit = command("edit", windows.edit, "Draw a level.")
    edit.add_argument("level", metavar="LEVEL", nargs="?", help=_LEVEL)
    check = command("check", levels.check, "Report everything that is wrong with levels.")
    check.add_argument("levels", metavar="LEVEL", nargs="+", help=_LEVELS)
    listing = command("list", packs.list_packs, "List packs and their levels.")
    listing.add_argument("packs", metavar="PACK", nargs="*", help="By default, all that the game knows.")
    _json(listing)
    _pack(command("pack", packs.pack, "Write levels as one zip, to send to others."))
    share = command("share", packs.share, "Print a level as one line of text, to paste into a chat.")
    share.add_argument("level", metavar="LEVEL", help=_LEVEL)
    _new(command("new", levels.new, "Write a starter level, or generate a maze, caves, rooms and more."))
    render = command("render", levels.render, "Draw a level into a PNG file.")
    render.add_argument("level", metavar="LEVEL", help=_LEVEL)
    _output(render, "FILE.png", required=True)
    _train(command("train", training.train, "Evolve rockets with no window."))
    _launch(command("launch", missions.launch, "Try some pieces on a mission, and print the verdict."))
    replay = command("replay", training.replay, "Show how a saved run's champion came about.")
    replay.add_argument("run", metavar="RUN", type=Path, help="A run file.")
    _output(replay, "FILE.gif|FILE.png")
    race = command("race", windows.race, "Fly against recorded flights, such as a Gymnasium agent's.")
    race.add_argument("recordings", metavar="FILE.flight", nargs="+", type=Path)
    _compare(command("compare", comparing.compare, "Try settings against each other over many seeds."))
    _verify(command("verify", marking.verify, "Check runs that were handed in, and rank them."))
    _school(command("school", pilots.school, "Evolve one pilot on many levels."))
    _exam(command("exam", pilots.exam, "Fly a pilot once on each of some levels."))
    text = command("text", demos.text, "Evolve a phrase, a character to a gene.")
    text.add_argument("phrase", metavar="PHRASE", nargs="?", default=DEFAULT_PHRASE)
    _demo(text, f"Give up after so many ({demos.TEXT_GENERATIONS:,}).")
    add_settings(text, settings_for(DEFAULT_PHRASE))
    dots = command("dots", demos.dots, "Evolve dots that walk a grid.")
    dots.add_argument("--goal", type=checked(demos.cell), metavar="X,Y", help="The goal's cell (5,40).")
    _demo(dots, f"How many to run ({demos.DOTS_GENERATIONS}).")
    add_settings(dots, DotsSettings())
    return root


def _force(parser: ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="Replace a file that is in the way.")


def _json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="Print the result as one JSON object.")


def _output(parser: ArgumentParser, metavar: str, required: bool = False) -> None:
    text = "A file to write. May be repeated."
    parser.add_argument(
        "--out", type=Path, action="append", default=[], metavar=metavar, required=required, help=text
    )
    _force(parser)


def _workers(parser: ArgumentParser) -> None:
    text = "The most cores to use (all). No result depends on it."
    parser.add_argument("--workers", type=count(1, 1024), metavar="N", help=text)


def _new(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    kind = parser.add_mutually_exclusive_group()
    for name, generator in KINDS.items():
        kind.add_argument(f"--{name}", dest="kind", action="store_const", const=name, help=generator.__doc__)
    parser.add_argument("--seed", type=checked(parse_seed), metavar="N", help="One seed gives one level.")
    text = "From 1 to 10, or easy, medium or hard (medium)."
    parser.add_argument("--difficulty", type=checked(levels.difficulty), metavar="N", help=text)
    _force(parser)


def _pack(parser: ArgumentParser) -> None:
    parser.add_argument("levels", metavar="LEVEL", nargs="+", help=_LEVELS)
    parser.add_argument("--out", type=Path, metavar="FILE.zip", required=True, help="The file to write.")
    parser.add_argument("--name", help="The pack's name; by default, the file's.")
    parser.add_argument("--author", metavar="NAME", help="Who made it.")
    _force(parser)


def _level_or_run(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("level", metavar="LEVEL", nargs="?", help=_LEVEL)
    source.add_argument("--resume", type=Path, metavar="RUN", help="Carry on with a saved run.")


def _train(parser: ArgumentParser) -> None:
    _level_or_run(parser)
    parser.add_argument("--generations", type=count(), default=100, metavar="N", help="How many more (100).")
    parser.add_argument("--until-arrival", action="store_true", help="Stop early, at the first arrival.")
    parser.add_argument(
        "--save", type=Path, metavar="RUN", help="Where to save; by default, among your saved runs."
    )
    for add in (_json, _force, _workers):
        add(parser)
    add_settings(parser, Settings())


def _launch(parser: ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help=_LEVEL)
    text = "A JSON list of pieces, or a saved launch."
    parser.add_argument("--pieces", type=Path, metavar="FILE", help=text)
    parser.add_argument(
        "--save", type=Path, metavar="RUN", help="Save the middle seed's run, with the pieces."
    )
    _json(parser)
    _force(parser)


def _verify(parser: ArgumentParser) -> None:
    parser.add_argument("runs", metavar="RUN", nargs="+", type=Path, help="Run files, or folders of them.")
    parser.add_argument("--level", metavar="LEVEL", help="The level that was set, or a pack of them.")
    text = f"Do not grow a run of more flights than this again ({MOST_FLIGHTS:,})."
    parser.add_argument("--flights", type=count(1, 10**12), default=MOST_FLIGHTS, metavar="N", help=text)
    _output(parser, "FILE.csv")
    _json(parser)
    _workers(parser)


def _compare(parser: ArgumentParser) -> None:
    parser.add_argument("levels", metavar="LEVEL", nargs="+", help=_LEVELS)
    text = "A setting, or preset, and its values, as in elitism=0,5%%. May be repeated."
    parser.add_argument("--vary", action="append", default=[], metavar="NAME=A,B", help=text)
    text = "Runs of each combination (20), on seeds that count up from --seed, or from 1."
    parser.add_argument("--seeds", type=count(1, 100_000), default=20, metavar="N", help=text)
    budget = parser.add_mutually_exclusive_group()
    budget.add_argument("--generations", type=count(), metavar="N", help="Of each run (100).")
    budget.add_argument("--flights", type=count(), metavar="N", help="Of each run, whatever its population.")
    _output(parser, "FILE.png|FILE.csv")
    parser.add_argument(
        "--history", type=Path, metavar="FILE.csv", help="Write every generation of every run."
    )
    _json(parser)
    _workers(parser)
    add_settings(parser, Settings())


def _school(parser: ArgumentParser) -> None:
    text = "Levels or packs. By default, newly generated levels in each generation."
    parser.add_argument("levels", metavar="LEVEL", nargs="*", help=text)
    text = "Save the pilot here every 5 s, and at the end."
    parser.add_argument("--save", type=Path, metavar="FILE.pilot", required=True, help=text)
    text = f"The most flights to fly ({pilots.SCHOOL_FLIGHTS:,}). 0 saves a pilot that has learned nothing."
    parser.add_argument("--flights", type=count(0), default=pilots.SCHOOL_FLIGHTS, metavar="N", help=text)
    parser.add_argument("--name", help="The pilot's name. By default, the file's.")
    for add in (_json, _force, _workers):
        add(parser)
    add_settings(parser, SCHOOL_SETTINGS, pilots.SCHOOL_FLAGS)


def _exam(parser: ArgumentParser) -> None:
    parser.add_argument("pilot", metavar="PILOT", help="A file, the name of a pilot in your hangar, or ace.")
    parser.add_argument("levels", metavar="LEVEL", nargs="+", help="Levels or packs.")
    seconds = checked(Option("number", "", "", 0.25, MAX_FLIGHT_TIME).parse)
    parser.add_argument(
        "--flight-time", type=seconds, metavar="SECONDS", help="In place of each level's own."
    )
    _json(parser)
    _workers(parser)


def _demo(parser: ArgumentParser, generations: str) -> None:
    parser.add_argument("--headless", action="store_true", help="Run with no window. --json implies it.")
    parser.add_argument("--generations", type=count(), metavar="N", help=generations)
    _json(parser)
