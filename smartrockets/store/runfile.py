"""The run file: a zip archive of one JSON document and some numpy arrays. It is never unpickled."""

import json
import math
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from smartrockets.arrays import Array
from smartrockets.errors import InputError
from smartrockets.evolution import Brood, History
from smartrockets.evolution.history import ROW
from smartrockets.evolution.settings import MAX_POPULATION
from smartrockets.files import atomic
from smartrockets.level import Level
from smartrockets.level.reader import parse_level
from smartrockets.level.writer import level_text
from smartrockets.settings import OPTIMISERS, Settings
from smartrockets.store.versioned import Stored, StoreError, check_version, first_complaint
from smartrockets.training.champions import MOST_CHAMPIONS
from smartrockets.training.records import FirstArrival, Tally
from smartrockets.training.run import Run

VERSION = 2
SUFFIX = ".run"
MAX_BYTES = 1024**3
MAX_DOCUMENT_BYTES = 64 * 1024**2
_OPTIMISER = "optimiser/"

Count = Annotated[int, Field(ge=0, lt=2**63)]


class Summary(Stored):
    """What a list of runs shows. It is read without the rest."""

    version: int = VERSION
    name: str
    level: str
    source: str
    """The level's file, where it is known."""
    seed: int
    generations: Count
    best_time: float | None


class _Document(Stored):
    level: str
    settings: list[tuple[Count, dict[str, Any]]] = Field(min_length=1)
    random_state: dict[str, Any]
    marks: list[tuple[Count, str]]
    champion_generations: list[Count] = Field(min_length=1, max_length=MOST_CHAMPIONS + 1)
    elites: Count
    first_arrival: tuple[Count, Count] | None
    flights: Count
    rocket_steps: Count
    steps_integrated: Count
    seconds: float = Field(ge=0, allow_inf_nan=False)
    level_changed: bool
    helped: bool


def save_run(run: Run, path: Path | str, name: str = "", source: str = "") -> None:
    """Write a run that has flown at least one generation. The file is replaced whole or not at all."""
    brood = run.latest.brood
    summary = Summary(
        name=name,
        level=run.level.name,
        source=source,
        seed=run.seed,
        generations=run.generation,
        best_time=run.champion.time if run.champion.arrived else None,
    )
    document = _Document(
        level=level_text(run.level),
        settings=[(generation, settings.values()) for generation, settings in run.settings_log],
        random_state=dict(run.rng.bit_generator.state),
        marks=list(run.history.marks),
        champion_generations=[champion.generation for champion in run.champions],
        elites=brood.elites,
        first_arrival=run.first_arrival,
        level_changed=run.level_changed,
        helped=run.helped,
        **run.tally._asdict(),
    )
    arrays = {
        "genomes": brood.genomes,
        "parents": brood.parents.astype(np.int64),
        "origins": brood.origins,
        "history": run.history.rows,
        "champions": np.array([champion.genome for champion in run.champions]),
        **{_OPTIMISER + key: array for key, array in run.optimiser.state().items()},
    }
    with atomic(Path(path)) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr("summary.json", summary.model_dump_json())
        archive.writestr("run.json", document.model_dump_json(), zipfile.ZIP_DEFLATED)
        for key, array in arrays.items():
            with archive.open(f"{key}.npy", "w") as member:
                np.lib.format.write_array(member, np.ascontiguousarray(array), (1, 0), allow_pickle=False)


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, Summary]]:
    """The archive, once its size and version are known to be right. Any fault within is a StoreError."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise StoreError(f"{path}: cannot be read: {error.strerror}") from None
    too_large = StoreError(f"{path}: larger than the limit of 1 GB for a run, or of 64 MB for its JSON")
    try:
        with file:
            if path.stat().st_size > MAX_BYTES:
                raise too_large
            with zipfile.ZipFile(file) as archive:
                sizes = {member.filename: member.file_size for member in archive.infolist()}
                documents = sum(size for name, size in sizes.items() if name.endswith(".json"))
                if sum(sizes.values()) > MAX_BYTES or documents > MAX_DOCUMENT_BYTES:
                    raise too_large
                check_version(path, text := archive.read("summary.json"), VERSION)
                yield archive, Summary.model_validate_json(text)
    except StoreError:
        raise
    except Exception as error:  # zipfile, zlib, numpy and pydantic each fail in many ways of their own
        raise StoreError(f"{path}: not a run file, or a damaged one ({first_complaint(error)})") from None


def read_summary(path: Path) -> Summary:
    with _opened(path) as (_, summary):
        return summary


def _array(archive: zipfile.ZipFile, name: str) -> Array:
    with archive.open(name) as member:
        np.lib.format.read_magic(member)
        shape, _, dtype = np.lib.format.read_array_header_1_0(member)
        if math.prod(shape) * dtype.itemsize != archive.getinfo(name).file_size - member.tell():
            raise InputError(f"{name} is not as long as it says")
        member.seek(0)
        return np.lib.format.read_array(member, allow_pickle=False)


def load_run(path: Path | str) -> Run:
    """A run, ready for its next generation. Raises StoreError, and never changes the file."""
    with _opened(Path(path)) as (archive, summary):
        values = json.loads(archive.read("run.json"))
        names = [name for name in archive.namelist() if name.endswith(".npy")]
        arrays = {name.removesuffix(".npy"): _array(archive, name) for name in names}
        if summary.version == 1:
            _upgrade_version_1(values, arrays)
        document = _Document.model_validate(values)
        return _restored(parse_level(document.level), summary, document, arrays)


def _upgrade_version_1(values: dict[str, Any], arrays: dict[str, Array]) -> None:
    values["level_changed"] = values["no_stars"] == "its level was changed"
    values["helped"] = values["no_stars"] == "a player's flight was added"
    for name in ("niches", "niche_genomes"):
        arrays[_OPTIMISER + name] = arrays.pop(f"pathfinder/{name}")


def _restored(level: Level, summary: Summary, document: _Document, arrays: dict[str, Array]) -> Run:
    log = tuple((generation, Settings().changed(values)) for generation, values in document.settings)
    run = Run(level, log[-1][1], summary.seed)
    genomes, champions = (run.controller.checked(arrays[name]) for name in ("genomes", "champions"))
    parents, origins, rows = arrays["parents"], arrays["origins"], arrays["history"]
    fits = {
        "genomes": 2 <= len(genomes) <= MAX_POPULATION,
        "champions": len(champions) == len(document.champion_generations),
        "parents": parents.shape == (len(genomes), 2) and parents.dtype == np.int64,
        "origins": origins.shape == genomes.shape[:2] and origins.dtype == np.uint8 and origins.max() < 4,
        "history": (rows.shape, rows.dtype) == ((summary.generations,), ROW) and len(rows) > 0,
    }
    for name, fit in fits.items():
        if not fit:
            raise InputError(f"its {name} do not fit the rest")
    run.rng.bit_generator.state = document.random_state
    run.history = History(rows, tuple(document.marks))
    run.resume(Brood(genomes, parents, origins, document.elites), champions, document.champion_generations)
    state = {key.removeprefix(_OPTIMISER): arrays[key] for key in arrays if key.startswith(_OPTIMISER)}
    run.optimiser = OPTIMISERS[run.settings.optimiser]()
    run.optimiser.restore(run.task, state)
    run.settings_log, run.level_changed, run.helped = log, document.level_changed, document.helped
    run.first_arrival = FirstArrival(*document.first_arrival) if document.first_arrival else None
    run.tally = Tally(document.flights, document.rocket_steps, document.steps_integrated, document.seconds)
    return run
