"""From this package's Python to LLVM's code."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar

import numba
from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, register_jitable

from smartrockets import arrays
from smartrockets.flight import goals
from smartrockets.level import fields, motion

Function = TypeVar("Function", bound=Callable[..., Any])
Record = Any
"""A row of one of the tables."""

# With no exceptions, reference counts or wrappers, the code needs nothing of numba's or Python's to run.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_BY_ADDRESS = sys.platform == "win32"
"""Windows hands C a struct of two words by its address. The other systems hand over the two words."""

for _shared in (
    *(arrays.box_gap, arrays.turned, goals.checkpoints_in, goals.keys_in),
    *(fields.blown, fields.pulled, motion.angle_at, motion.pivot_at),
):
    register_jitable(**_OPTIONS)(_shared)


def jit(function: Function) -> Function:
    return numba.njit(**_OPTIONS)(function)


def inlined(function: Function) -> Function:
    """For what runs at every step, where handing over the tables would cost more than the work."""
    return numba.njit(forceinline=True, **_OPTIONS)(function)


def _call_c(_: Any, address: Any, result: Any, arguments: Any) -> Any:
    """Call a C function whose result is of the type of `result`.

    A complex number is a `cpVect`, a pair of integers is a `cpShapeFilter`, and a record is its address.
    """

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        passed = []
        for kind, value in zip(arguments, cgutils.unpack_tuple(builder, values[2])):
            if not isinstance(kind, types.Complex | types.BaseTuple):
                passed.append(value)
            elif _BY_ADDRESS:
                passed.append(cgutils.alloca_once_value(builder, value))
                passed[-1].align = 16
            else:
                passed += cgutils.unpack_tuple(builder, value, 2)
        returned, answer = context.get_value_type(signature.return_type), None
        if _BY_ADDRESS and isinstance(result, types.Complex):
            passed.insert(0, answer := cgutils.alloca_once(builder, returned))
        nothing = answer is not None or result == types.none
        kind = ir.FunctionType(ir.VoidType() if nothing else returned, [value.type for value in passed])
        value = builder.call(builder.inttoptr(values[0], kind.as_pointer()), passed)
        if result == types.none:
            return context.get_dummy_value()
        return builder.load(answer) if answer else value

    return result(address, result, arguments), generate


call_c = intrinsic(_call_c)


def to_bitcode(function: Any, tables: tuple[Any, ...], name: str) -> bytes:
    """A module in which `name` is a function that takes the address of such tables, packed end to end."""
    signature = (types.CPointer(numba.typeof(tables)),)
    function.compile(signature)
    result = function.overloads[signature]
    module = binding.parse_assembly(result.library.get_llvm_str())
    module.get_function(result.fndesc.llvm_func_name).name = name
    return module.as_bitcode()
