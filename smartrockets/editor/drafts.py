"""Copies of unsaved work, which outlive a crash."""

from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from smartrockets.editor.document import Document
from smartrockets.files import data_folder, write_text
from smartrockets.level.reader import parse_level
from smartrockets.level.writer import level_text
from smartrockets.path_text import PathText


class _Draft(BaseModel):
    version: int = 1
    path: PathText | None
    text: str | None
    """What the file held, so that a change made to it since is still noticed."""
    level: str


def _folder() -> Path:
    return data_folder() / "drafts"


def keep(document: Document) -> None:
    """Bring a document's draft up to date. One with nothing unsaved has none."""
    if not document.dirty:
        discard(document)
        return
    path = str(document.path.resolve()) if document.path else None
    draft = _Draft(path=path, text=document.text, level=level_text(document.level))
    write_text(_folder() / f"{document.key}.json", draft.model_dump_json())


def discard(document: Document) -> None:
    with suppress(OSError):
        (_folder() / f"{document.key}.json").unlink()


def left_behind() -> list[Document]:
    """The documents that drafts hold. A draft that cannot be read is left alone."""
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
            documents.append(document)
    return documents
