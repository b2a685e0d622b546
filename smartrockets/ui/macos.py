"""Quitting on macOS.

Cmd+Q, the Dock's Quit and logging out all send `terminate:`, which ends the process from Objective-C: the
window gets no `on_close`, and no `finally` runs. But Cocoa first asks the application's delegate.
"""

from collections.abc import Callable

_CANCEL, _NOW = 0, 1
"""Values of NSApplicationTerminateReply."""


def ask_before_quitting(may_quit: Callable[[], bool]) -> None:
    """Give pyglet's delegate the method that Cocoa asks."""
    from pyglet.app.cocoa import _AppDelegate_Implementation  # only macOS can import it

    def applicationShouldTerminate_(delegate: object, sender: object) -> int:
        return _NOW if may_quit() else _CANCEL

    # The function's name is its selector. "Q@" says that it returns an NSUInteger and takes an object.
    _AppDelegate_Implementation._AppDelegate.method("Q@")(applicationShouldTerminate_)
