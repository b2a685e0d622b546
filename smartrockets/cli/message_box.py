"""A message in the system's own box, for a player who has no terminal. It needs no OpenGL."""

import ctypes
import subprocess
import sys
import textwrap
from contextlib import suppress

_TITLE = "Smart Rockets"
_WINDOWS_ERROR_ICON = 0x10


def _commands(message: str) -> list[list[str]]:
    """Programs that can show it, the best first."""
    if sys.platform == "darwin":
        script = f'on run given_words\ndisplay alert "{_TITLE}" message (item 1 of given_words)\nend run'
        return [["osascript", "-e", script, message]]
    wrapped = "\n\n".join(textwrap.fill(line, 80, break_long_words=False) for line in message.splitlines())
    return [
        ["zenity", "--error", "--no-markup", "--width=480", f"--title={_TITLE}", f"--text={message}"],
        ["kdialog", "--title", _TITLE, "--error", message],
        ["xmessage", "-center", "-title", _TITLE, wrapped],
        ["notify-send", "--urgency=critical", _TITLE, message],
    ]


def show(message: str) -> None:
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, message, _TITLE, _WINDOWS_ERROR_ICON)
        return
    nowhere = subprocess.DEVNULL
    for command in _commands(message):
        with suppress(OSError):  # it is not installed
            subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)
            return
