"""The download's program. To the processes that the game starts, it stands in for `python -c` and `-m`."""

import os
import runpy
import sys

STARTED = "SMARTROCKETS_STARTED"
"""Set for the game's own children, so that a player's mistyped `-c` gets the usual message."""


def stand_in_for_python(position: int) -> None:
    switch, target, *arguments = sys.argv[position:]
    sys.argv = [switch, *arguments]
    if switch == "-c":
        exec(target, {"__name__": "__main__"})
    else:
        runpy.run_module(target, run_name="__main__", alter_sys=True)


def start() -> int:
    del sys.frozen  # or joblib starts its workers on Windows in a way that no bundle can answer
    switches = [position for position, word in enumerate(sys.argv) if word in ("-c", "-m")]
    if switches and STARTED in os.environ:
        stand_in_for_python(switches[0])
        return 0
    os.environ[STARTED] = "1"
    from smartrockets.cli import main

    return main()


sys.exit(start())
