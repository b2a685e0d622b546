"""Running plug-in files. Only `--plugin` and `load_plugin` ever run a user's code."""

import os
import sys
from contextlib import redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from smartrockets.files import digest
from smartrockets.plugins import parts
from smartrockets.plugins.guard import PluginError, failure

_MODULE = "smartrockets_plugin_"

loaded: dict[Path, bytes] = {}
"""Each file that has been run, and what it held then."""


def load_plugin(path: str | os.PathLike[str]) -> None:
    """Run a Python file, so that the parts which it registers can be named. Raises PluginError."""
    try:
        source = Path(path).read_bytes()
    except OSError as error:
        raise PluginError(f"{path}: cannot be read: {error.strerror}") from None
    _run(Path(path).resolve(), source)


def _run(path: Path, source: bytes) -> None:
    module = ModuleType(_MODULE + digest(str(path)))
    sys.modules[module.__name__] = module
    module.__file__ = str(path)
    if str(path.parent) not in sys.path:  # as for a script, the files beside it can be imported
        sys.path.append(str(path.parent))
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise failure(error, str(path)) from error
    loaded[path] = source


class Plugins(NamedTuple):
    """All that one process has loaded, to be sent to a worker."""

    process: int
    files: dict[Path, bytes]
    others: dict[tuple[str, str], Any]
    """Parts that a script or a notebook registered. joblib sends their code along."""

    @classmethod
    def here(cls) -> "Plugins":
        others = {key: part for key, part in parts.added.items() if not part.__module__.startswith(_MODULE)}
        return cls(os.getpid(), dict(loaded), others)

    def install(self) -> None:
        if os.getpid() == self.process:
            return
        for path, source in self.files.items():
            if loaded.get(path) != source:
                _run(path, source)
        for (kind, name), part in self.others.items():
            parts.add(kind, name, part)
