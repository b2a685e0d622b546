"""What differs between Linux, Windows and macOS, and what pyglet gets wrong on each."""

import sys

from smartrockets.ui.system.base import System


def this_system() -> type[System]:
    if sys.platform == "win32":
        from smartrockets.ui.system.windows import Windows

        return Windows
    if sys.platform == "darwin":
        from smartrockets.ui.system.macos import MacOS

        return MacOS
    from smartrockets.ui.system.x11 import X11

    return X11
