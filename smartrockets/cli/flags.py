"""Flags that several commands share. Those for settings come from the settings' own declarations."""

import zipfile
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from smartrockets.errors import InputError
from smartrockets.evolution.algorithm import parse_seed
from smartrockets.evolution.options import Option, Options
from smartrockets.files import check_destination

LEVEL = "A path, a level's name, PACK/NAME, or a level shared as text."
LEVELS = f"{LEVEL} A pack stands for all its levels."


def checked(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    """An argparse type that shows the parser's own message."""

    def convert(text: str) -> Any:
        try:
            return parse(text)
        except InputError as error:
            raise ArgumentTypeError(str(error).removeprefix("seed: ")) from None

    return convert


def count(low: int = 1, high: int = 10**9) -> Callable[[str], Any]:
    return checked(Option("count", "", "", low, high).parse)


def add_force(parser: ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="Replace a file that is in the way.")


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="Print the result as one JSON object.")


def add_output(parser: ArgumentParser, metavar: str, required: bool = False) -> None:
    text = "A file to write. May be repeated."
    parser.add_argument(
        "--out", type=Path, action="append", default=[], metavar=metavar, required=required, help=text
    )
    add_force(parser)


def add_workers(parser: ArgumentParser) -> None:
    text = "The most cores to use (all). No result depends on it."
    parser.add_argument("--workers", type=count(1, 1024), metavar="N", help=text)


def add_level_or_run(parser: ArgumentParser) -> None:
    """`parse` asks for exactly one, since argparse would blame an unknown flag's value, as a LEVEL."""
    parser.add_argument("level", metavar="LEVEL", nargs="?", help=LEVEL)
    parser.add_argument(
        "--resume", type=Path, metavar="RUN", help="Carry on with a saved run, in place of a LEVEL."
    )


def add_settings(parser: ArgumentParser, defaults: Options, only: Sequence[str] = ()) -> None:
    """A flag for each setting and for the presets, or for `only` some settings."""
    group = parser.add_argument_group("settings", "A SHARE is 0.05 or 5%, and 0 turns it off.")
    if not only and (presets := defaults.presets()):
        group.add_argument("--preset", metavar="NAME", help=f"Start from one of: {', '.join(presets)}.")
    group.add_argument("--seed", type=checked(parse_seed), metavar="N", help="One seed gives one run.")
    for name in only or defaults.options():
        option = defaults.options()[name]
        flag = "--" + name.replace("_", "-")
        text = f"{option.help} ({option.show(getattr(defaults, name))})".replace("%", "%%")
        if option.kind == "switch":
            group.add_argument(flag, action=BooleanOptionalAction, help=text)
        else:
            usual = {"share": "SHARE", "text": name.upper()}.get(option.kind, "N")
            metavar = "|".join(option.choices) or usual
            group.add_argument(flag, type=checked(option.parse), metavar=metavar, help=text)


def check_output(path: Path, suffixes: Iterable[str], force: bool) -> str:
    """The kind of file to write. Older pictures and tables are replaced, but never a run."""
    if (suffix := path.suffix.lower()) not in suffixes:
        raise InputError(f"--out {path}: the name must end in {' or '.join(suffixes)}")
    check_destination(path, force or not zipfile.is_zipfile(path))
    return suffix
