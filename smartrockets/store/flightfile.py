"""A recorded flight: a level and one list of genes, as JSON."""

import os
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from smartrockets.arrays import Floats
from smartrockets.files import write_text
from smartrockets.flight.flying import checked_genomes
from smartrockets.level import Level, load_level
from smartrockets.level.library import AnyLevel
from smartrockets.level.reader import parse_level
from smartrockets.level.writer import level_text
from smartrockets.store.versioned import Stored, StoreError, first_complaint, read_document

VERSION = 1
SUFFIX = ".flight"


class _StoredFlight(Stored):
    version: int = VERSION
    name: str = Field(max_length=100)
    level: str
    genes: list[tuple[float, float, float]]


class RecordedFlight(NamedTuple):
    name: str
    level: Level
    genes: Floats


def save_flight(level: AnyLevel, genes: ArrayLike, path: str | os.PathLike[str], name: str = "Agent") -> None:
    """Record genes of shape (level.genes, 3), to be raced in the window."""
    level = load_level(level)
    checked = checked_genomes(np.asarray(genes)[None], level.genes)[0]
    stored = _StoredFlight(name=name[:100], level=level_text(level), genes=checked.tolist())
    write_text(Path(path), stored.model_dump_json())


def load_flight(path: Path) -> RecordedFlight:
    try:
        stored = read_document(path, _StoredFlight, VERSION, most_megabytes=8)
        level = parse_level(stored.level)
        return RecordedFlight(stored.name, level, checked_genomes([stored.genes], level.genes)[0])
    except StoreError:
        raise
    except ValueError as error:
        raise StoreError(f"{path}: not a flight file, or a damaged one ({first_complaint(error)})") from None
