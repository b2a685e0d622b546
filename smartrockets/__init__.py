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

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from smartrockets.controllers.pilot.hangar import load_pilot, save_pilot
    from smartrockets.controllers.pilot.pilot import Pilot
    from smartrockets.flight import Flights, fly
    from smartrockets.level import Level, LevelError, load_level
    from smartrockets.settings import Settings
    from smartrockets.store.runfile import load_run, save_run
    from smartrockets.training.exam import exam
    from smartrockets.training.launching import Launch, launch
    from smartrockets.training.replay import regrow
    from smartrockets.training.run import Run, train
    from smartrockets.training.school import School

__all__ = [
    "Flights",
    "Launch",
    "Level",
    "LevelError",
    "Pilot",
    "Run",
    "School",
    "Settings",
    "exam",
    "fly",
    "launch",
    "load_level",
    "load_pilot",
    "load_run",
    "regrow",
    "save_pilot",
    "save_run",
    "train",
]
_HOMES: tuple[str, ...] = (
    "level",
    "settings",
    "flight",
    "training.run",
    "store.runfile",
    "controllers.pilot.hangar",
    "training.school",
    "training.replay",
)


def __getattr__(name: str) -> Any:
    """Names load on first use, so that `smartrockets.evolution` alone needs only numpy."""
    homes = _HOMES if name in __all__ else ()
    if name in ("Launch", "launch"):  # the flight model has a launch of its own
        homes = ("training.launching",)
    for home in homes:
        if hasattr(module := import_module(f"{__name__}.{home}"), name):
            return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
