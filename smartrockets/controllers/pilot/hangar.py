"""Pilot files, and the hangar: the pilots that come with the game and those that the player keeps."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from smartrockets.controllers.pilot.pilot import Pilot
from smartrockets.errors import InputError, printable, suggestion
from smartrockets.files import bundled, data_folder, file_stem, unused_path, write_text

VERSION = 1
"""Weights mean nothing under other senses or another network, so a change to either needs a new version."""
SUFFIX = ".pilot"
MAX_BYTES = 1024**2


class KeptPilot(NamedTuple):
    path: Path
    pilot: Pilot | None
    fault: str = ""
    """Why the file cannot be opened, if it cannot."""

    @property
    def bundled(self) -> bool:
        return self.path.parent == _bundled_folder()


def pilots_folder() -> Path:
    return data_folder() / "pilots"


def _bundled_folder() -> Path:
    return bundled("assets") / "pilots"


def _json(pilot: Pilot) -> str:
    return json.dumps({"version": VERSION, **pilot.model_dump()})


def _parsed(text: bytes, source: object) -> Pilot:
    try:
        values = json.loads(text)
        if not isinstance(values, dict) or not isinstance(version := values.pop("version", None), int):
            raise ValueError("it has no version")
        if version <= VERSION:
            return Pilot.model_validate(values)
    except ValidationError as error:
        complaint = error.errors()[0]
        fault = f"{'.'.join(map(str, complaint['loc']))}: {complaint['msg']}"
    except (ValueError, RecursionError) as error:
        fault = str(error)
    else:
        raise InputError(f"{source}: made by a newer Smart Rockets (format {version}); update to open it")
    raise InputError(f"{source}: not a pilot, or a damaged one ({fault:.120})")


def save_pilot(pilot: Pilot, path: str | os.PathLike[str]) -> None:
    """Write a pilot as JSON. The file is replaced whole or not at all."""
    write_text(Path(path), _json(pilot) + "\n")


def read_pilot(path: Path) -> Pilot:
    """Raises InputError, and never changes the file."""
    try:
        with path.open("rb") as file:
            text = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    if len(text) > MAX_BYTES:
        raise InputError(f"{path}: not a pilot: it is larger than the limit of 1 MB")
    return _parsed(text, path)


def as_setting(pilot: Pilot) -> str:
    """A value for the setting `pilot` that holds the whole pilot, so that a run needs no other file.

    Its first line is the name, which is all that is shown of it.
    """
    return f"{printable(pilot.name)}\n{_json(pilot)}"


def hangar() -> list[KeptPilot]:
    """The bundled pilots, then the player's own."""
    found = []
    for folder in (_bundled_folder(), pilots_folder()):
        for path in sorted(folder.glob(f"[!.]*{SUFFIX}")):
            try:
                found.append(KeptPilot(path, read_pilot(path)))
            except InputError as error:
                found.append(KeptPilot(path, None, str(error).removeprefix(f"{path}: ")))
    return found


def keep_pilot(pilot: Pilot) -> Path:
    """Add a pilot to the player's own, in a new file."""
    save_pilot(pilot, path := unused_path(pilots_folder(), pilot.name, SUFFIX))
    return path


def load_pilot(name: str | os.PathLike[str]) -> Pilot:
    """A pilot by its file, or by the name of a bundled one or of one in the hangar, or from `as_setting`."""
    text = os.fspath(name)
    if "\n" in text:
        return _parsed(text.rpartition("\n")[2].encode(errors="replace"), "the setting pilot")
    if Path(text).is_file():
        return read_pilot(Path(text))
    kept = hangar()
    named = [each for each in kept if each.pilot and each.pilot.name.casefold() == text.casefold()]
    filed = [each for each in kept if each.path.stem == file_stem(text.removesuffix(SUFFIX))]
    in_a_folder = Path(text).name != text
    if len(named) > 1 and not named[0].bundled:
        files = ", ".join(str(each.path) for each in named)
        raise InputError(f'several pilots are called "{text}"; give one of their files: {files}')
    if matches := named or ([] if in_a_folder else filed):
        return read_pilot(matches[0].path)
    if Path(text + SUFFIX).is_file():
        return read_pilot(Path(text + SUFFIX))
    if in_a_folder or text.endswith(SUFFIX):
        raise InputError(f"{text}: no such pilot file")
    raise InputError(
        f'no pilot is called "{text:.80}"; {suggestion(text, [each.path.stem for each in kept])}'
    )
