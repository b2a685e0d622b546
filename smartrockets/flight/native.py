"""pymunk's C functions.

Its Python wrappers cost more than the work itself for a small swarm, so the hot loops call what they
wrap. That is why `pyproject.toml` holds pymunk to one minor version.
"""

from typing import Any

import pymunk
from pymunk import _chipmunk_cffi

ffi: Any = _chipmunk_cffi.ffi
lib: Any = _chipmunk_cffi.lib


def handle(space: pymunk.Space) -> Any:
    return space._space
