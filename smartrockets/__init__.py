"""Rockets that evolve their way through a level.

>>> import smartrockets
>>> level = smartrockets.load_level("wall")
>>> run = smartrockets.train(level, smartrockets.Settings(mutation="3%"), seed=7, generations=50)
>>> run.champion.arrived
True
>>> flights = smartrockets.fly(level, run.champion.genome[None])
>>> bool(flights.arrived[0]), bool(flights.time[0] == run.champion.time)
(True, True)

`smartrockets.evolution` is the same genetic algorithm, for problems of your own.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from smartrockets.controllers.pilot.hangar import load_pilot as load_pilot
    from smartrockets.controllers.pilot.hangar import save_pilot as save_pilot
    from smartrockets.controllers.pilot.pilot import Pilot as Pilot
    from smartrockets.flight import Flights as Flights
    from smartrockets.flight import fly as fly
    from smartrockets.game.marking import verify as verify
    from smartrockets.level import Level as Level
    from smartrockets.level import LevelError as LevelError
    from smartrockets.level import load_level as load_level
    from smartrockets.level.export import save_level as save_level
    from smartrockets.picture.curves import save_plot as save_plot
    from smartrockets.plugins.files import load_plugin as load_plugin
    from smartrockets.plugins.guard import PluginError as PluginError
    from smartrockets.settings import Settings as Settings
    from smartrockets.store.flightfile import save_flight as save_flight
    from smartrockets.store.runfile import load_run as load_run
    from smartrockets.store.runfile import save_run as save_run
    from smartrockets.training.compare import compare as compare
    from smartrockets.training.exam import exam as exam
    from smartrockets.training.launching import Launch as Launch
    from smartrockets.training.launching import launch as launch
    from smartrockets.training.replay import regrow as regrow
    from smartrockets.training.run import Run as Run
    from smartrockets.training.run import train as train
    from smartrockets.training.school import School as School

_NAMES_IN = {
    "controllers.pilot.hangar": ("load_pilot", "save_pilot"),
    "controllers.pilot.pilot": ("Pilot",),
    "flight": ("Flights", "fly"),
    "game.marking": ("verify",),
    "level": ("Level", "LevelError", "load_level"),
    "level.export": ("save_level",),
    "picture.curves": ("save_plot",),
    "plugins.files": ("load_plugin",),
    "plugins.guard": ("PluginError",),
    "settings": ("Settings",),
    "store.flightfile": ("save_flight",),
    "store.runfile": ("load_run", "save_run"),
    "training.compare": ("compare",),
    "training.exam": ("exam",),
    "training.launching": ("Launch", "launch"),
    "training.replay": ("regrow",),
    "training.run": ("Run", "train"),
    "training.school": ("School",),
}
_MODULE_OF = {name: module for module, names in _NAMES_IN.items() for name in names}
__all__ = sorted([*_MODULE_OF, "register"])

if "gymnasium" in sys.modules:  # it is too slow to import for those who do not use it
    import_module(f"{__name__}.gym")


def __getattr__(name: str) -> Any:
    """Names load on first use, so that `smartrockets.evolution` alone needs only numpy."""
    if name == "register":
        return import_module(f"{__name__}.register")
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
