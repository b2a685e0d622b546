"""Flags that several commands share. Those for settings come from the settings' own declarations."""

import zipfile
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from smartrockets.controllers.pilot.hangar import as_setting, load_pilot
from smartrockets.errors import InputError
from smartrockets.evolution.algorithm import parse_seed
from smartrockets.evolution.options import Option, Options
from smartrockets.files import check_writable, refuse_overwrite
from smartrockets.settings import SENSES, Settings
from smartrockets.store.runfile import load_run
from smartrockets.training.run import Run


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
            metavar = "|".join(option.choices) or {"share": "SHARE", "text": name.upper()}.get(
                option.kind, "N"
            )
            group.add_argument(flag, type=checked(option.parse), metavar=metavar, help=text)


def given_settings(args: Namespace, kind: type[Options]) -> dict[str, Any]:
    """The settings that the command line names, ready for `changed`."""
    names = ("preset", *kind.options())
    given = {name: value for name in names if (value := getattr(args, name, None)) is not None}
    if not given.get("pilot"):
        return given
    if given.get("controller", "pilot") != "pilot":
        raise InputError("--pilot needs --controller pilot")
    if getattr(args, "resume", None):
        raise InputError("a resumed run keeps its own rockets; leave out --pilot")
    pilot = load_pilot(given["pilot"])
    switched_off = {f"sense_{sense}": False for sense in SENSES if sense not in pilot.senses}
    return switched_off | given | {"controller": "pilot", "pilot": as_setting(pilot)}


def resumed_run(args: Namespace) -> Run:
    """The run named by --resume, with any settings on the command line applied."""
    run = load_run(args.resume)
    if args.seed not in (None, run.seed):
        raise InputError(f"a resumed run keeps its own seed, {run.seed}; leave out --seed")
    run.change(settings=run.settings.changed(given_settings(args, Settings)))
    return run


def check_output(path: Path, suffixes: Iterable[str], force: bool) -> str:
    """The kind of file to write. Older pictures and tables are replaced, but never a run."""
    if (suffix := path.suffix.lower()) not in suffixes:
        raise InputError(f"--out {path}: the name must end in {' or '.join(suffixes)}")
    refuse_overwrite(path, force or not zipfile.is_zipfile(path))
    check_writable(path)
    return suffix
