"""The command line: parse, assemble, print."""

import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from smartrockets.errors import InputError, describe, printable


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # pythonw has neither
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # an old console cannot show every level's name


def main(arguments: Sequence[str] | None = None) -> int:
    _prepare_streams()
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
    for line in message.split("\n"):
        print(f"smartrockets: {printable(line)}", file=sys.stderr)
    return 1
