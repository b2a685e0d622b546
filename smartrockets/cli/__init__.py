"""The command line: parse, assemble, print."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from smartrockets.errors import InputError, describe, printable

_NEW_OBJECTS = 50_000
"""Between two collections of garbage. At Python's 700, collecting is a tenth of the start-up."""


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # pythonw has neither
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # an old console cannot show every level's name


def _double_clicked() -> bool:
    """Then nobody sees what is printed. On Windows there is a console, but it is hidden or soon closed."""
    return len(sys.argv) == 1 and (sys.platform == "win32" or not sys.stderr.isatty())


def main(arguments: Sequence[str] | None = None) -> int:
    _prepare_streams()
    gc.set_threshold(_NEW_OBJECTS)
    try:
        from smartrockets.cli.parser import parse  # here, so that Ctrl-C while numpy loads is no traceback

        args = parse(arguments)
        status: int = args.command(args) or 0
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python fails again as it exits
        return 1
    except (InputError, OSError) as error:
        message = describe(error)
    except MemoryError:
        message = "out of memory; try a smaller population or a shorter flight"
    except KeyboardInterrupt:
        message = "stopped"
    except Exception as error:
        from smartrockets.cli import unexpected

        message = unexpected.report(error)
    lines = [printable(line) for line in message.split("\n")]
    for line in lines:
        print(f"smartrockets: {line}", file=sys.stderr)
    if arguments is None and _double_clicked():
        from smartrockets.cli import message_box

        message_box.show("\n".join(line[:1].upper() + line[1:] for line in lines))
    return 1
