"""Starting another Python on this game's code."""

import os
import subprocess
import sys


def start_python(module: str, function: str, errors: int = subprocess.DEVNULL) -> subprocess.Popen[bytes]:
    """A child that calls a function. The user's settings for numba are not for the game's code."""
    command = sys.executable, "-P", "-c", f"from {module} import {function}; {function}()"
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    environment |= {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=errors, env=environment)
