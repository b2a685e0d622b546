"""Writing a level to a file, or a pack as a zip."""

import io
import json
import os
import zipfile
from pathlib import Path

from smartrockets.errors import InputError, printable
from smartrockets.files import atomic, write_text
from smartrockets.level import archive, manifest
from smartrockets.level.model import Level
from smartrockets.level.pack import MAX_LEVELS, Pack, folded
from smartrockets.level.problems import LevelError
from smartrockets.level.reader import parse_level, read_level
from smartrockets.level.schema import SCHEMA_ADDRESS, supply_schema
from smartrockets.level.values import MAX_BYTES, MAX_NAME
from smartrockets.level.writer import level_text


def save_level(level: Level, path: str | os.PathLike[str]) -> None:
    """Write a level that `load_level` reads back as it is. Raises LevelError where it would not."""
    text = level_text(level, SCHEMA_ADDRESS)
    parse_level(text, str(path))
    write_level_file(Path(path), text)


def write_level_file(path: Path, text: str) -> None:
    """With the schema beside it, if it names that."""
    if len(text.encode(errors="replace")) > MAX_BYTES:
        message = "the file would be larger than the limit of 2 MB; remove some obstacles"
        raise LevelError.saying(path, message)
    write_text(path, text)
    if SCHEMA_ADDRESS in text:
        supply_schema(path)


def export_pack(pack: Pack, out: Path) -> list[LevelError]:
    """Write the pack's levels, with their order. Those that do not load are left out, and returned."""
    if len(pack.levels) > MAX_LEVELS:
        raise InputError(f"found {len(pack.levels):,} levels; the limit for a pack is {MAX_LEVELS:,}")
    files: dict[str, str] = {}
    chapters: dict[str, list[str]] = {}
    taken, left_out = {manifest.FILE_NAME}, []
    for title, paths in pack.chapters.items():
        for path in paths:
            try:
                text = level_text(read_level(path))  # written afresh, since a `$schema` may name this machine
            except LevelError as error:
                left_out.append(error)
                continue
            name = _free_name(printable(path.stem), taken)
            taken.add(folded(name))
            files[name] = text
            chapters.setdefault(printable(title), []).append(name)
    if not files:
        raise InputError("\n".join([*map(str, left_out), "there is no sound level to export"]))
    data = _zipped({manifest.FILE_NAME: _manifest_text(pack, chapters)} | files)
    with atomic(out) as file:
        file.write(data)
    return left_out


def _free_name(stem: str, taken: set[str]) -> str:
    name, number = f"{stem}.json", 1
    while folded(name) in taken:
        number += 1
        name = f"{stem}-{number}.json"
    return name


def _manifest_text(pack: Pack, chapters: dict[str, list[str]]) -> str:
    log = {title: entry for title, entry in pack.log.items() if title in chapters}
    order = chapters.pop("", [])
    name = printable(pack.name[:MAX_NAME])  # it may be that of a folder, which need not be UTF-8
    details = {"name": name, "author": printable(pack.author), "description": pack.description}
    values = details | {"chapters": chapters, "order": order, "log": log}
    return json.dumps({key: value for key, value in values.items() if value}, indent=2, ensure_ascii=False)


def _zipped(files: dict[str, str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, text in files.items():
            zipped.writestr(name, text.encode(errors="backslashreplace"))
        unpacked = sum(member.file_size for member in zipped.infolist())
    if buffer.tell() > archive.MAX_ZIP_BYTES or unpacked > archive.MAX_UNPACKED_BYTES:
        raise InputError("the pack would be over the limit of 20 MB, or of 100 MB unpacked; split it")
    return buffer.getvalue()
