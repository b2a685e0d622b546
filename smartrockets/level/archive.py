"""Zips of levels, read in memory. A file in one has a path that runs through it: `class.zip/1.json`."""

import errno
import io
import os
import zipfile
from functools import lru_cache
from pathlib import Path

from smartrockets.errors import InputError

MAX_ZIP_BYTES = 20 * 1024**2
MAX_UNPACKED_BYTES = 100 * 1024**2
MAX_FILES = 5_000


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)  # noqa: PTH113 - this never raises


def zip_around(path: Path) -> Path | None:
    """The zip that a path runs through, if any."""
    return next((parent for parent in path.parents if is_zip(parent)), None)


def files_in_zip(path: Path) -> list[Path]:
    """Raises InputError or OSError."""
    return [path / name for name in _opened(path).members]


def exists(path: Path) -> bool:
    """Whether there is such a file, on disk or in a zip."""
    around = zip_around(path)
    try:
        return path.relative_to(around) in _opened(around).members if around else path.is_file()
    except (InputError, OSError):
        return False


def read_bytes(path: Path, most: int) -> bytes:
    """The first bytes of a file, on disk or in a zip. Raises InputError or OSError."""
    if around := zip_around(path):
        return _opened(around).read(path.relative_to(around), most)
    with path.open("rb") as file:
        return file.read(most)


class _Archive:
    def __init__(self, data: bytes) -> None:
        try:
            # macOS and Linux write names in UTF-8 without saying so.
            self._zip = zipfile.ZipFile(io.BytesIO(data), metadata_encoding="utf-8")
        except UnicodeDecodeError:
            raise InputError("a name in the zip is not in UTF-8; unpack it, and open the folder") from None
        except Exception:  # zipfile fails in many ways of its own
            raise InputError("not a zip, or one that is damaged or cut short") from None
        files = self._zip.infolist()
        if len(files) > MAX_FILES:
            raise InputError(f"the zip holds {len(files):,} files; the limit is {MAX_FILES:,}")
        if sum(file.file_size for file in files) > MAX_UNPACKED_BYTES:
            raise InputError("the zip unpacks to more than the limit of 100 MB")
        names = {file.filename.replace("\\", "/").lstrip("/"): file for file in files}
        self.members = {Path(name): file for name, file in names.items() if not name.endswith("/")}

    def read(self, name: Path, most: int) -> bytes:
        if name not in self.members:
            raise FileNotFoundError(errno.ENOENT, "the zip holds no such file")
        member = self.members[name]
        if member.flag_bits & 1:
            raise InputError("the zip has a password; make it again without one")
        # zipfile cannot stop the other methods part way, so they could unpack to any size.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError("the zip uses an unusual compression; make it again with Deflate")
        try:
            with self._zip.open(member) as file:
                return file.read(most)
        except Exception:
            raise InputError("this file is damaged in the zip") from None


def _opened(path: Path) -> _Archive:
    status = path.stat()
    if status.st_size > MAX_ZIP_BYTES:
        raise InputError("the zip is larger than the limit of 20 MB")
    return _cached(path.absolute(), (status.st_mtime_ns, status.st_size, status.st_ino))


@lru_cache(maxsize=4)
def _cached(path: Path, stamp: tuple[int, ...]) -> _Archive:
    """Reading every level of a zip lists it only once. The `stamp` changes when the file does."""
    return _Archive(path.read_bytes())
