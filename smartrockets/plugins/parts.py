"""The parts that users have added, and stand-ins for those that a saved run names but nobody has loaded."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NoReturn, TypeVar

import numpy as np

from smartrockets.arrays import Array
from smartrockets.evolution import Brood, Scores
from smartrockets.evolution.operators import CROSSOVERS, MUTATIONS, SELECTIONS
from smartrockets.evolution.options import setting_name
from smartrockets.evolution.registry import Registry
from smartrockets.fitness import Fitness
from smartrockets.flight import Flights
from smartrockets.optimisers.optimiser import Generation, Optimiser, Task
from smartrockets.plugins import adapters
from smartrockets.plugins.guard import Guarded, PluginError
from smartrockets.settings import FITNESSES, OPTIMISERS, Settings

Own = TypeVar("Own", bound=Callable[..., Any])

KINDS: dict[str, tuple[str, Registry[Any]]] = {
    "selection": ("selection", SELECTIONS),
    "crossover": ("crossover", CROSSOVERS),
    "mutation": ("mutation_kind", MUTATIONS),
    "fitness": ("fitness", FITNESSES),
    "optimiser": ("optimiser", OPTIMISERS),
}
"""For each kind of part, the setting that chooses it and the registry that holds it."""
_NAME = re.compile(r"\w{1,40}")

added: dict[tuple[str, str], Any] = {}
"""Each user's function or class, by its kind and name."""


def add(kind: str, name: str, part: Own) -> Own:
    name, registry = setting_name(name), KINDS[kind][1]
    if not _NAME.fullmatch(name):
        raise PluginError(f"{name!r:.50} cannot be a name; use up to 40 letters, digits and underscores")
    if name in registry.parts and (kind, name) not in added:
        raise PluginError(f'there is a built-in {kind} "{name}"; choose another name')
    title = f'the {kind} "{name}"'
    if kind != "optimiser":
        registry.parts[name] = getattr(adapters, kind)(Guarded(part, title))
    elif isinstance(part, type) and hasattr(part, "ask") and hasattr(part, "tell"):
        registry.parts[name] = partial(adapters.VectorOptimiser, title, lambda: added[kind, name])
    else:
        raise PluginError(f"{title} must be a class with the methods ask and tell")
    added[kind, name] = part
    return part


def is_plugin(kind: str, name: str) -> bool:
    """Loaded or not."""
    return (kind, name) in added or name in KINDS[kind][1].missing


def used_by(settings: Settings) -> list[str]:
    chosen = {kind: getattr(settings, setting) for kind, (setting, _) in KINDS.items()}
    return [f'{kind} "{name}"' for kind, name in chosen.items() if is_plugin(kind, name)]


def require(settings: Settings) -> None:
    """Raises PluginError where the settings name a part that is not loaded."""
    for kind, (setting, registry) in KINDS.items():
        if (name := getattr(settings, setting)) not in registry.parts:
            _refuse(kind, name)


def allow_missing(values: Mapping[str, Any]) -> None:
    """Let a saved run's settings name parts that are not loaded. It then opens, but cannot go on."""
    for kind, (setting, registry) in KINDS.items():
        name = values.get(setting)
        if isinstance(name, str) and name not in registry and _NAME.fullmatch(name):
            stand_ins = {"fitness": _unscored, "optimiser": partial(_MissingOptimiser, name)}
            registry.missing[name] = stand_ins.get(kind, partial(_refuse, kind, name))


def _refuse(kind: str, name: str, *_: object) -> NoReturn:
    raise PluginError(f'this run uses the {kind} "{name}", from a plug-in; add --plugin FILE.py to go on')


def _unscored(fitness: Fitness, flights: Flights) -> Scores:
    scores = adapters.scores_of(np.zeros(len(flights)), flights)
    scores.champion_rank[~flights.arrived] = -np.inf  # none may take the place of the saved champion
    return scores


class _MissingOptimiser(Optimiser):
    """Keeps the saved state, so that saving the run again loses nothing."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._state: dict[str, Array] = {}

    def ask(self, task: Task, last: Generation | None) -> Brood:
        _refuse("optimiser", self._name)

    def state(self) -> dict[str, Array]:
        return self._state

    def restore(self, task: Task, state: Mapping[str, Array]) -> None:
        self._state = dict(state)
