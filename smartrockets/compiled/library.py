"""Loads the machine code, and has it compiled where that has not been done.

numba takes seconds to compile it, and most of a second even to load what it has compiled before. So the
code is kept in a file, as Python keeps its bytecode, and is loaded by llvmlite, which numba is built on.
"""

import ctypes
import hashlib
import platform
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from smartrockets.child import start_python
from smartrockets.files import atomic


class Part(NamedTuple):
    """Packages whose `compiled` functions are compiled together, when one of them is first called."""

    title: str
    packages: tuple[str, ...]
    also_reads: tuple[str, ...]
    """The other packages whose functions or constants it uses. A change to any compiles it afresh."""
    checked: bool
    """Whether it checks every index and may make arrays. Otherwise it is as fast as can be."""

    @property
    def name(self) -> str:
        return self.packages[0]

    @property
    def notice(self) -> str:
        return f"Compiling {self.title}. This happens only once, and takes some seconds."


FLIGHT = Part("the flight model", ("flight", "fitness"), ("level",), checked=False)
PATHFINDER = Part("Pathfinder", ("optimisers.pathfinder",), ("evolution", "flight", "level"), checked=True)
PARTS = FLIGHT, PATHFINDER
C_FUNCTIONS = (
    *("sin", "cos", "atan2", "hypot", "_hypot", "exp", "log", "log1p", "pow", "sqrt", "ceil"),
    *("malloc", "free", "memcpy", "memmove", "memset"),
)
"""All that the code may need of the system."""

_ROOT = Path(__file__).parent.parent
LINKED = _ROOT / "compiled" / "code.dll"
"""The download has all the code here, ready linked, and neither numba nor llvmlite."""
_FUNCTION = ctypes.CFUNCTYPE(
    ctypes.c_int, ctypes.POINTER(ctypes.c_int64), ctypes.POINTER(ctypes.c_void_p), ctypes.c_char_p
)
"""As numba makes them: places for a result and for an exception come before the argument."""
_loading = {part: threading.Lock() for part in PARTS}
_this_thread = threading.local()


def part_of(function: Callable[..., Any]) -> Part:
    return next(
        part for part in PARTS if function.__module__.removeprefix("smartrockets.").startswith(part.packages)
    )


def name_of(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__name__}".replace(".", "_")


@cache
def function(part: Part, name: str) -> Callable[..., int]:
    return load(part)(name)


def load(part: Part) -> Callable[[str], Callable[..., int]]:
    """A part's functions, by name. The first time after the game is installed, this takes some seconds."""
    began = time.perf_counter()
    with _loading[part]:
        functions = _loaded(part)
    _this_thread.waited = getattr(_this_thread, "waited", 0) + time.perf_counter() - began
    return functions


@cache
def start_loading() -> dict[Part, threading.Thread]:
    """All the parts, side by side and in the background. Whoever then needs one hears of any failure."""

    def quietly(part: Part) -> None:
        with suppress(RuntimeError):
            load(part)

    threads = {part: threading.Thread(target=quietly, args=[part], name="compiling") for part in PARTS}
    for thread in threads.values():
        thread.start()
    return threads


def is_loading(part: Part) -> bool:
    return _loading[part].locked()


def clock() -> float:
    """In seconds. It stands still while this thread waits for code, which is no part of any job's time."""
    return time.perf_counter() - getattr(_this_thread, "waited", 0)


@cache
def _loaded(part: Part) -> Callable[[str], Callable[..., int]]:
    if LINKED.exists():
        linked = ctypes.CDLL(str(LINKED))
        return lambda name: _FUNCTION((name, linked))
    from llvmlite import binding

    if sys.platform == "win32":  # several of its libraries have these, and they differ
        for name in C_FUNCTIONS:
            binding.add_symbol(name, ctypes.cast(ctypes.cdll.ucrtbase[name], ctypes.c_void_p).value)
    relocation = "static" if platform.machine().lower() in ("x86_64", "amd64") else "default"
    machine = target_machine(reloc=relocation, codemodel="jitdefault", jit=True)  # as numba's own
    code = _kept(part, lambda: machine.emit_object(llvm_module(part)))
    engine = binding.create_mcjit_compiler(binding.parse_assembly(""), machine)
    engine.add_object_file(binding.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return lambda name: _FUNCTION(engine.get_function_address(name))


def target_machine(**options: Any) -> Any:
    """The plainest processor of this one's family, so that the code runs alike on all of them."""
    from llvmlite import binding

    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    return binding.Target.from_triple(binding.get_process_triple()).create_target_machine(**options)


def llvm_module(part: Part) -> Any:
    """numba runs in a child, where it costs the game no memory."""
    from llvmlite import binding

    if sys.stderr and sys.stderr.isatty():
        sys.stderr.write(f"{part.notice}\n")  # in one piece, since another thread may be writing too
    child = start_python(f"{__package__}.compiler", "serve", errors=subprocess.PIPE)
    code, errors = child.communicate(part.name.encode())
    if child.returncode:
        raise RuntimeError(f"{part.title} could not be compiled:\n{errors.decode(errors='replace')}")
    return binding.parse_bitcode(code)


def _kept(part: Part, make: Callable[[], bytes]) -> bytes:
    """Beside the bytecode or, where the game is installed read-only, in the user's cache."""
    from llvmlite import __version__
    from platformdirs import user_cache_path

    fingerprint = hashlib.sha256(f"{__version__} {sys.platform} {platform.machine()}".encode())
    for package in (*part.packages, *part.also_reads, "compiled"):
        for source in sorted(_ROOT.joinpath(*package.split(".")).rglob("*.py")):
            fingerprint.update(source.read_bytes())
    fingerprint.update((_ROOT / "arrays.py").read_bytes())
    folders = _ROOT / "__pycache__", user_cache_path("smartrockets", appauthor=False)
    paths = [folder / f"{part.name}-{fingerprint.hexdigest()[:16]}.o" for folder in folders]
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
