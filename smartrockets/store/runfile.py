"""The run file: what it holds, and how a run is made from it again."""

import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from smartrockets.arrays import Array
from smartrockets.evolution import Brood, History, Origin
from smartrockets.evolution.families import blank_lines, checked_lines
from smartrockets.evolution.history import ROW
from smartrockets.evolution.settings import MAX_POPULATION
from smartrockets.files import data_folder
from smartrockets.level.reader import parse_level
from smartrockets.level.writer import level_text
from smartrockets.plugins.parts import allow_missing, is_plugin
from smartrockets.settings import Settings
from smartrockets.store.archive import opened, read_arrays, write_archive
from smartrockets.store.engine import engine
from smartrockets.store.level_files import level_file_of, source_for
from smartrockets.store.ownership import is_own, new_seal
from smartrockets.store.versioned import Stored, StoreError, check_version
from smartrockets.training.census import NO_CENSUS, checked_census
from smartrockets.training.champions import MOST_CHAMPIONS
from smartrockets.training.changes import Change, NewSettings
from smartrockets.training.records import FirstArrival, Tally, contradiction
from smartrockets.training.run import Run
from smartrockets.training.set_aside import MOST_SET_ASIDE, SetAside, Swarm

VERSION = 2
SUFFIX = ".run"
_LINES_OF = {"lines": "genomes", "champion_lines": "champions", "optimiser/niche_lines": "optimiser/niches"}

Count = Annotated[int, Field(ge=0, lt=2**63)]


class ContradictionError(StoreError):
    """The parts of a run file do not agree."""


class Summary(Stored):
    """What a list of runs shows. It is read without the rest."""

    version: int = VERSION
    name: str
    level: str
    source: str
    """How to find the level's file, where it has one."""
    seed: int
    generations: Count
    best_time: float | None


class _StoredSwarm(Stored):
    champion_generations: list[Count] = Field(min_length=1, max_length=MOST_CHAMPIONS + 1)
    champion_ranks: list[float] = Field(default_factory=list)
    """Kept only for a plug-in's fitness, which may be missing, or judge a flight by its rivals."""
    elites: Count
    first_arrival: tuple[Count, Count] | None
    level_changed: bool


class _StoredSetAside(_StoredSwarm):
    key: str
    settings: dict[str, Any]
    generation: Count
    flown: Count


class _StoredRun(_StoredSwarm):
    level: str
    first_settings: dict[str, Any]
    changes: list[Change]
    random_state: dict[str, Any]
    marks: list[tuple[Count, str]]
    flights: Count
    rocket_steps: Count
    steps_integrated: Count
    seconds: float = Field(ge=0, allow_inf_nan=False)
    seal: str
    engine: str = ""
    set_aside: list[_StoredSetAside] = Field(max_length=MOST_SET_ASIDE)


def runs_folder() -> Path:
    return data_folder() / "runs"


def _swarm_values(swarm: Swarm) -> dict[str, Any]:
    return {
        "champion_generations": swarm.champion_generations,
        "champion_ranks": swarm.champion_ranks if is_plugin("fitness", swarm.settings.fitness) else [],
        "elites": swarm.brood.elites,
        "first_arrival": swarm.first_arrival,
        "level_changed": swarm.level_changed,
    }


def _swarm_arrays(swarm: Swarm, folder: str) -> dict[str, Array]:
    arrays = {
        "genomes": swarm.brood.genomes,
        "parents": swarm.brood.parents.astype(np.int64),
        "origins": swarm.brood.origins,
        "lines": swarm.brood.lines,
        "champions": swarm.champions,
        "champion_lines": swarm.champion_lines,
        **{f"optimiser/{name}": array for name, array in swarm.optimiser_state.items()},
    }
    return {folder + name: array for name, array in arrays.items()}


def save_run(run: Run, path: Path | str, name: str = "", level_file: Path | None = None) -> None:
    """Write a run that has flown at least one generation. The file is replaced whole or not at all."""
    swarm = run.swarm()
    summary = Summary(
        name=name,
        level=run.level.name,
        source=source_for(level_file, Path(path)),
        seed=run.seed,
        generations=run.generation,
        best_time=run.champion.time if run.champion.arrived else None,
    )
    stored = _StoredRun(
        level=level_text(run.level),
        first_settings=run.first_settings.values(),
        changes=list(run.changes),
        random_state=dict(run.rng.bit_generator.state),
        marks=list(run.history.marks),
        seal="" if run.foreign else new_seal(),
        engine=engine() if run.engine in (None, engine()) else "",
        set_aside=[],
        **_swarm_values(swarm),
        **run.tally._asdict(),
    )
    arrays = _swarm_arrays(swarm, "") | {"history": run.history.rows, "census": run.census}
    for index, (key, swarm, generation, flown) in enumerate(run.set_aside):
        values: dict[str, Any] = _swarm_values(swarm) | {"settings": swarm.settings.values()}
        stored.set_aside.append(_StoredSetAside(key=key, generation=generation, flown=flown, **values))
        arrays |= _swarm_arrays(swarm, f"set_aside/{index}/")
    documents = {"summary.json": summary.model_dump_json(), "run.json": stored.model_dump_json()}
    write_archive(Path(path), documents, arrays)


def _summary(path: Path, archive: zipfile.ZipFile) -> Summary:
    text = archive.read("summary.json")
    check_version(path, text, VERSION)
    return Summary.model_validate_json(text)


def read_summary(path: Path) -> Summary:
    with opened(path) as archive:
        return _summary(path, archive)


def find_level_file(path: Path) -> Path | None:
    """The file of a saved run's level, if it is on this machine."""
    return level_file_of(read_summary(path).source, path)


def load_run(path: Path | str) -> Run:
    """A run, ready for its next generation. Raises StoreError, and never changes the file."""
    path = Path(path)
    with opened(path) as archive:
        summary = _summary(path, archive)
        values, arrays = json.loads(archive.read("run.json")), read_arrays(archive)
        if summary.version == 1:
            _upgrade_version_1(path, values, arrays)
        _allow_missing_plugins(values)
        try:
            return _restored(summary, _StoredRun.model_validate(values), arrays)
        except ContradictionError as error:
            raise ContradictionError(f"{path}: a damaged or altered run file ({error})") from None


def _allow_missing_plugins(values: dict[str, Any]) -> None:
    later = [change["settings"] for change in values["changes"] if "settings" in change]
    for settings in (values["first_settings"], *later):
        allow_missing(settings)


def _upgrade_version_1(path: Path, values: dict[str, Any], arrays: dict[str, Array]) -> None:
    values["level_changed"] = values["no_stars"] == "its level was changed"
    (_, values["first_settings"]), *later = values["settings"]
    values["changes"] = [{"type": "settings", "after": first - 1, "settings": each} for first, each in later]
    for what, reason in {"level": "its level was changed", "flight": "a player's flight was added"}.items():
        if values["no_stars"] == reason:
            values["changes"].insert(0, {"type": "unrecorded", "after": 0, "what": what})
    values["seal"] = new_seal() if path.resolve().is_relative_to(runs_folder().resolve()) else ""
    values["set_aside"] = []
    for name in ("niches", "niche_genomes"):
        arrays[f"optimiser/{name}"] = arrays.pop(f"pathfinder/{name}")
    arrays["census"] = NO_CENSUS
    for lines, genomes in _LINES_OF.items():
        arrays[lines] = blank_lines(len(arrays[genomes]))


def _within(arrays: Mapping[str, Array], folder: str) -> dict[str, Array]:
    return {name.removeprefix(folder): array for name, array in arrays.items() if name.startswith(folder)}


def _swarm(stored: _StoredSwarm, settings: Settings, arrays: Mapping[str, Array]) -> Swarm:
    genomes, parents, origins = arrays["genomes"], arrays["parents"], arrays["origins"]
    fits = {
        "genomes": 2 <= len(genomes) <= MAX_POPULATION,
        "champions": len(arrays["champions"]) == len(stored.champion_generations),
        "parents": parents.shape == (len(genomes), 2) and parents.dtype == np.int64,
        "origins": origins.shape == genomes.shape[:2]
        and origins.dtype == np.uint8
        and origins.max() < len(Origin),
    }
    for name, fit in fits.items():
        if not fit:
            raise ContradictionError(f"its {name} do not fit the rest")
    return Swarm(
        settings,
        Brood(genomes, parents, origins, stored.elites, checked_lines(arrays["lines"], len(genomes))),
        arrays["champions"],
        stored.champion_generations,
        checked_lines(arrays["champion_lines"], len(stored.champion_generations)),
        stored.champion_ranks,
        _within(arrays, "optimiser/"),
        FirstArrival(*stored.first_arrival) if stored.first_arrival else None,
        stored.level_changed,
    )


def _restored(summary: Summary, stored: _StoredRun, arrays: dict[str, Array]) -> Run:
    rows = arrays["history"]
    if (rows.shape, rows.dtype) != ((summary.generations,), ROW) or not len(rows):
        raise ContradictionError("its history does not fit the rest")
    first = Settings().changed(stored.first_settings)
    later = [change.settings for change in stored.changes if isinstance(change, NewSettings)]
    run = Run(parse_level(stored.level), later[-1] if later else first, summary.seed)
    run.rng.bit_generator.state = stored.random_state
    run.history = History(rows, tuple(stored.marks))
    swarm = _swarm(stored, run.settings, arrays)
    run.take_on(swarm)
    if fault := contradiction(run.history, swarm.first_arrival, stored.flights):
        raise ContradictionError(fault)
    run.first_settings, run.changes = first, tuple(stored.changes)
    run.census, run.foreign = checked_census(arrays["census"]), not is_own(stored.seal)
    run.first_arrival, run.engine = swarm.first_arrival, stored.engine
    run.tally = Tally(stored.flights, stored.rocket_steps, stored.steps_integrated, stored.seconds)
    for index, each in enumerate(stored.set_aside):
        swarm = _swarm(each, Settings().changed(each.settings), _within(arrays, f"set_aside/{index}/"))
        run.set_aside += (SetAside(each.key, swarm, each.generation, each.flown),)
    return run
