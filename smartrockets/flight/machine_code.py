"""Runs `kernel` as machine code.

numba takes seconds to compile it, and most of a second even to load what it has compiled before. So the
code is kept in a file, as Python keeps its bytecode, and is loaded by llvmlite, which numba is built on.
"""

import ctypes
import hashlib
import platform
import struct
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from smartrockets.files import atomic
from smartrockets.flight.tables import ENTRY, Course, Scratch, Swarm, Task
from smartrockets.flight.worker import start_python

_HERE = Path(__file__).parent
LIBRARY = _HERE / "kernel.dll"
"""The download has the code here, ready linked, and neither numba nor llvmlite."""
_FUNCTION = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_char_p)
"""As numba makes them: places for a result and for an exception come before the argument."""
_loading = threading.Lock()


class Flyer:
    """Flies tasks on one course. Other threads run meanwhile, and may use it too."""

    def __init__(self, course: Course) -> None:
        self.course, self._packed = course, _packed(course)
        self._idle: list[tuple[Scratch, bytes]] = []

    def __call__(self, swarm: Swarm, task: Task) -> int:
        """Returns how many steps pymunk took."""
        try:
            scratch = self._idle.pop()
        except IndexError:
            scratch = (fresh := Scratch.of(self.course), _packed(fresh))
        steps, exception = ctypes.c_int64(), ctypes.c_void_p()
        tables = self._packed + _packed(swarm) + _packed(task) + scratch[1]
        load()(ctypes.byref(steps), ctypes.byref(exception), tables)
        self._idle.append(scratch)
        return steps.value


def _packed(table: Course | Swarm | Task | Scratch) -> bytes:
    """As numba lays it out. It points into the table's arrays, and is good for as long as they are kept."""
    return b"".join(map(_packed_field, table, table._field_defaults.values()))


def _packed_field(value: Any, blank: Any) -> bytes:
    if not isinstance(blank, np.ndarray):
        return np.array(value, type(blank)).tobytes()
    if value.dtype != blank.dtype or value.ndim != blank.ndim or not value.flags.c_contiguous:
        raise ValueError(f"expected {blank.ndim} unbroken dimensions of {blank.dtype}; found {value!r}")
    words = 0, 0, value.size, value.itemsize, value.ctypes.data, *value.shape, *value.strides
    return struct.pack(f"{len(words)}q", *words)


def load() -> Callable[..., int]:
    """The first time after the game is installed, this takes some seconds."""
    with _loading:
        return _loaded()


@cache
def _loaded() -> Callable[..., int]:
    if LIBRARY.exists():
        return _FUNCTION((ENTRY, ctypes.CDLL(str(LIBRARY))))
    from llvmlite import binding

    if sys.platform == "win32":  # several of its libraries have these, and they round differently
        for name in ("sin", "cos", "hypot", "_hypot"):
            binding.add_symbol(name, ctypes.cast(ctypes.cdll.ucrtbase[name], ctypes.c_void_p).value)
    relocation = "static" if platform.machine().lower() in ("x86_64", "amd64") else "default"
    machine = target_machine(reloc=relocation, codemodel="jitdefault", jit=True)  # as numba's own
    code = _kept(lambda: machine.emit_object(compiled()))
    engine = binding.create_mcjit_compiler(binding.parse_assembly(""), machine)
    engine.add_object_file(binding.ObjectFileRef.from_data(code))
    engine.finalize_object()
    function = _FUNCTION(engine.get_function_address(ENTRY))
    engine.detach()  # the code must outlive every thread that may be in it
    return function


def target_machine(**options: Any) -> Any:
    """The plainest processor of this one's family, so that the code runs alike on all of them."""
    from llvmlite import binding

    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    return binding.Target.from_triple(binding.get_process_triple()).create_target_machine(**options)


def compiled() -> Any:
    """The kernel as an LLVM module. numba runs in a child, where it costs the game no memory."""
    from llvmlite import binding

    if sys.stderr and sys.stderr.isatty():
        print("Compiling the flight model. This happens only once.", file=sys.stderr)
    child = start_python(f"{__package__}.kernel.flying", "write_llvm", errors=subprocess.PIPE)
    code, errors = child.communicate()
    if child.returncode:
        raise RuntimeError(f"the flight model could not be compiled:\n{errors.decode(errors='replace')}")
    return binding.parse_bitcode(code)


def _kept(make: Callable[[], bytes]) -> bytes:
    """Beside the bytecode or, where the game is installed read-only, in the user's cache."""
    from llvmlite import __version__
    from platformdirs import user_cache_path

    fingerprint = hashlib.sha256(f"{__version__} {sys.platform} {platform.machine()}".encode())
    for source in sorted(
        [*_HERE.rglob("*.py"), *_HERE.parent.glob("level/*.py"), _HERE.parent / "arrays.py"]
    ):
        fingerprint.update(source.read_bytes())
    folders = _HERE / "__pycache__", user_cache_path("smartrockets", appauthor=False)
    paths = [folder / f"kernel-{fingerprint.hexdigest()[:16]}.o" for folder in folders]
    for path in paths:
        with suppress(OSError):
            return path.read_bytes()
    code = make()
    for path in paths:
        with suppress(OSError):
            with atomic(path) as file:
                file.write(code)
            break
    return code
