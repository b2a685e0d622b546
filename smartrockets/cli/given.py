"""The settings and the run that the command line asks for."""

from argparse import Namespace
from typing import Any

from smartrockets.errors import InputError
from smartrockets.evolution.options import Options
from smartrockets.settings import SENSES, Settings
from smartrockets.store.runfile import load_run
from smartrockets.training.run import Run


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
    from smartrockets.controllers.pilot.hangar import as_setting, load_pilot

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
