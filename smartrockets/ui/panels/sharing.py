"""Passing levels and packs on to other players."""

from pathlib import Path

from smartrockets.errors import InputError
from smartrockets.game.notices import Notices
from smartrockets.level import Level, library
from smartrockets.level.export import export_pack
from smartrockets.level.pack import Pack
from smartrockets.level.sharing import is_shared, share, shared_level
from smartrockets.ui import keys
from smartrockets.ui.context import Ui

COPY_LEVEL = keys.COPY._replace(help="Copy the level as a line of text")
PASTE_LEVEL = keys.PASTE._replace(help="Play a level that was shared as text")


def copy_level(ui: Ui, notices: Notices, level: Level) -> None:
    line = share(level)
    ui.clipboard.copy(line)
    notices.tell(f"Copied “{level.name:.40}” as {len(line):,} characters. Paste it into a chat to share it.")


def paste_level(ui: Ui, notices: Notices) -> Path:
    """Keep the level that is on the clipboard, and return its file. Raises InputError."""
    if not is_shared(text := ui.clipboard.paste()):
        raise InputError("First copy a level that someone has shared: a line that begins with “rockets1=”.")
    level = shared_level(text)
    path = library.keep(level)
    notices.tell(f"“{level.name:.40}” is now in {library.OWN}.")
    return path


def write_pack(notices: Notices, pack: Pack, out: Path) -> None:
    if left_out := export_pack(pack, out):
        names = ", ".join(Path(error.source).name for error in left_out)
        notices.warn(f"Left out, since they do not load: {names:.200}")
    notices.tell(f"Wrote {out}")
