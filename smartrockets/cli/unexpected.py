"""An error that nothing foresaw: a log for whoever mends it, and a few words for the player."""

import os
import platform
import sys
import time
import traceback
from importlib.metadata import version
from pathlib import Path

from smartrockets.files import data_folder, unused_path, write_text

_LIBRARIES = "smartrockets", "arcade", "pyglet", "pymunk", "numpy", "scipy", "shapely"


def _write_log(error: Exception) -> Path:
    lines = [
        ", ".join(f"{library} {version(library)}" for library in _LIBRARIES),
        f"Python {platform.python_version()} on {platform.platform()}, {os.cpu_count()} cores",
        f"Arguments: {sys.argv[1:]}",
        "",
        "".join(traceback.format_exception(error)),
    ]
    path = unused_path(data_folder() / "logs", time.strftime("error %Y-%m-%d %H-%M-%S"), ".log")
    write_text(path, "\n".join(lines))
    return path


def report(error: Exception) -> str:
    """Write the log, and return the message. A note on the error says what was saved."""
    summary = f"{type(error).__name__}: {' '.join(str(error).split()):.200}"
    lines = [f"an unexpected error has stopped the game ({summary}).", *getattr(error, "__notes__", ())]
    try:
        lines.append(f"If you report it, please send this log: {_write_log(error)}")
    except (OSError, ImportError):
        traceback.print_exception(error)
        lines.append("No log could be written.")
    return "\n".join(lines)
