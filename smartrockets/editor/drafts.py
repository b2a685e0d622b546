"""Copies of unsaved work, which outlive a crash.

An editor holds a lock on its draft, which the system frees when the editor ends, however it ends. So
other open games can tell a draft that is in use from one that was left behind.
"""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from pydantic import BaseModel

from smartrockets.editor.document import Document
from smartrockets.files import data_folder, write_text
from smartrockets.level.reader import parse_level
from smartrockets.path_text import PathText


class _Draft(BaseModel):
    version: int = 1
    path: PathText | None
    text: str | None
    """What the file held, so that a change made to it since is still noticed."""
    level: str


def _folder() -> Path:
    return data_folder() / "drafts"


_locks: WeakKeyDictionary[Document, Any] = WeakKeyDictionary()


def _file(document: Document) -> Path:
    return _folder() / f"{document.key}.json"


def _lock(document: Document) -> bool:
    """Make a draft this document's own. False where an open editor has it."""
    from filelock import FileLock, Timeout  # slow to import, and most starts find no draft

    if document not in _locks:
        lock = FileLock(_file(document).with_suffix(".lock"))
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return False
        _locks[document] = lock
    return True


def release(document: Document) -> None:
    """Leave a document's draft, if it has one, for any editor to recover."""
    if lock := _locks.pop(document, None):
        lock.release()


def keep(document: Document) -> None:
    """Bring a document's draft up to date. One with nothing unsaved has none."""
    if not document.dirty:
        discard(document)
        return
    _folder().mkdir(parents=True, exist_ok=True)
    while not _lock(document):  # two games were offered one draft, and the other has recovered it too
        document.key = secrets.token_hex(6)
    path = str(document.path.resolve()) if document.path else None
    level = document.level.model_dump_json(exclude_defaults=True)  # far faster than tidy text
    draft = _Draft(path=path, text=document.text, level=level)
    write_text(_file(document), draft.model_dump_json())


def discard(document: Document) -> None:
    with suppress(OSError):
        if _file(document).exists() and _lock(document):
            _file(document).unlink()
            release(document)
            _file(document).with_suffix(".lock").unlink()


def left_behind() -> list[Document]:
    """The documents in drafts that no editor has open. A draft that cannot be read is left alone."""
    documents = []
    for file in sorted(_folder().glob("*.json")):
        with suppress(OSError, ValueError):
            draft = _Draft.model_validate_json(file.read_bytes())
            if draft.version != 1:
                continue
            path = Path(draft.path) if draft.path else None
            original = parse_level(draft.text, draft=True) if draft.text else Document.blank(path).level
            document = Document(original, path, draft.text)
            document.commit(parse_level(draft.level, draft=True))
            document.key = file.stem
            if not file.with_suffix(".lock").exists() or _lock(document):
                release(document)
                documents.append(document)
    return documents
