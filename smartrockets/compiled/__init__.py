"""Plain Python loops, run as machine code.

Mark a function `@compiled` and call it as usual. What it calls is marked `@jit` or `@inlined`, and stays
ordinary Python for any other caller. All of them keep to the part of Python and numpy that numba knows.
"""

from smartrockets.compiled.marks import Record, call_c, compiled, inlined, jit

__all__ = ["Record", "call_c", "compiled", "inlined", "jit"]
