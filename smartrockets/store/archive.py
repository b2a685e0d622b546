"""A zip archive of JSON documents and numpy arrays. Nothing in it is ever unpickled."""

import math
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from smartrockets.arrays import Array
from smartrockets.errors import InputError
from smartrockets.files import atomic
from smartrockets.plugins.guard import PluginError
from smartrockets.store.versioned import StoreError, first_complaint

MAX_BYTES = 1024**3
MAX_DOCUMENT_BYTES = 64 * 1024**2


def write_archive(path: Path, documents: Mapping[str, str], arrays: Mapping[str, Array]) -> None:
    with atomic(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, text in documents.items():
            archive.writestr(name, text, zipfile.ZIP_DEFLATED)
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.lib.format.write_array(member, np.ascontiguousarray(array), (1, 0), allow_pickle=False)


@contextmanager
def opened(path: Path) -> Iterator[zipfile.ZipFile]:
    """The archive, once it is known to be within the limits. Any fault in the block becomes a StoreError."""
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
                yield archive
    except (StoreError, PluginError):
        raise
    except Exception as error:  # zipfile, zlib, numpy and pydantic each fail in many ways of their own
        raise StoreError(f"{path}: not a run file, or a damaged one ({first_complaint(error)})") from None


def read_arrays(archive: zipfile.ZipFile) -> dict[str, Array]:
    names = [name for name in archive.namelist() if name.endswith(".npy")]
    return {name.removesuffix(".npy"): _read_array(archive, name) for name in names}


def _read_array(archive: zipfile.ZipFile, name: str) -> Array:
    with archive.open(name) as member:
        np.lib.format.read_magic(member)
        shape, _, dtype = np.lib.format.read_array_header_1_0(member)
        if math.prod(shape) * dtype.itemsize != archive.getinfo(name).file_size - member.tell():
            raise InputError(f"{name} is not as long as it says")
        member.seek(0)
        return np.lib.format.read_array(member, allow_pickle=False)
