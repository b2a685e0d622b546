"""From a part's Python to LLVM's code. It runs in a child, and is the only importer of numba."""

import gc
import importlib
import itertools
import sys
from collections.abc import Callable, Iterator
from typing import Any

import numba
import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, register_jitable, type_callable
from numba.np.arrayobj import populate_array
from numpy.random import Generator

from smartrockets.arrays import Layout
from smartrockets.compiled import marks
from smartrockets.compiled.arguments import Group, kinds_of
from smartrockets.compiled.library import PARTS, Part, name_of, part_of, target_machine

_WORD = ir.IntType(64)
_BY_ADDRESS = sys.platform == "win32"
"""Windows hands C a struct of two words by its address. The other systems hand over the two words."""
_DATA, _SHAPE, _STRIDES = (object.__basicsize__ // 8 + word for word in (0, 2, 3))
"""Where they are in an array object, as numpy's C interface has it."""
_BIT_GENERATOR = "state", "fnptr_next_uint64", "fnptr_next_uint32", "fnptr_next_double"
"""numba's names for the first words of numpy's `bitgen_t`."""
_MEMORY = """
declare ptr @malloc(i64)
declare void @free(ptr)

; A block begins with its count of references, and its fourth word points at its data.
define ptr @NRT_MemInfo_alloc_aligned(i64 %size, i32 %alignment) {
    %whole = add i64 %size, 48
    %block = call ptr @malloc(i64 %whole)
    %failed = icmp eq ptr %block, null
    br i1 %failed, label %done, label %fill
fill:
    store i64 1, ptr %block
    %pointer = getelementptr i8, ptr %block, i64 24
    %data = getelementptr i8, ptr %block, i64 48
    store ptr %data, ptr %pointer
    br label %done
done:
    ret ptr %block
}

define void @NRT_incref(ptr %block) alwaysinline {
    call void @count(ptr %block, i64 1)
    ret void
}

define void @NRT_decref(ptr %block) alwaysinline {
    call void @count(ptr %block, i64 -1)
    ret void
}

; An argument has no block. No block is seen by two threads, so this need not be atomic, as numba's own is.
define void @count(ptr %block, i64 %change) alwaysinline {
    %lent = icmp eq ptr %block, null
    br i1 %lent, label %done, label %own
own:
    %before = load i64, ptr %block
    %after = add i64 %before, %change
    store i64 %after, ptr %block
    %unused = icmp eq i64 %after, 0
    br i1 %unused, label %free, label %done
free:
    call void @free(ptr %block)
    br label %done
done:
    ret void
}
"""
"""All of numba's runtime that making an array takes."""


def serve() -> None:
    """Read the name of a part, and write its bitcode."""
    gc.disable()  # it would take a seventh of the time, in a process that soon ends
    part = {each.name: each for each in PARTS}[sys.stdin.read()]
    for package in part.packages:
        importlib.import_module(f"smartrockets.{package}")
    sys.stdout.buffer.write(_module(part).as_bitcode())


def _module(part: Part) -> Any:
    # It is quicker to optimise the whole at the end than each function in turn.
    numba.config.OPT = type(numba.config.OPT)(0)
    # With no wrappers, the code needs nothing of numba's or Python's to run.
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
    options |= {"_nrt": part.checked, "boundscheck": part.checked}
    for helper, inline in marks.HELPERS.items():
        register_jitable(forceinline=inline, **options)(helper)
    module, entries = binding.parse_assembly(""), [each for each in marks.ENTRIES if part_of(each) is part]
    for entry in entries:
        module.link_in(_entry(entry, options))
    if part.checked:
        module.link_in(binding.parse_assembly(_MEMORY))
    names = set(map(name_of, entries))
    for value in (*module.functions, *module.global_variables):
        if not (value.is_declaration or value.name in names):
            value.linkage = "internal"
    tuning = binding.create_pipeline_tuning_options(speed_level=3)
    passes = binding.create_pass_builder(target_machine(), tuning)
    passes.getModulePassManager().run(module, passes)
    return module


def _entry(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    """A module in which a function takes the address of its arguments' words."""
    kinds, inner = kinds_of(function), numba.njit(forceinline=True, **options)(function)

    def unpack(_: Any, words: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            places = (builder.gep(values[0], [_WORD(word)]) for word in itertools.count())
            found = [_read(context, builder, kind, places) for kind in kinds]
            return context.make_tuple(builder, signature.return_type, found)

        return types.Tuple([_type(kind) for kind in kinds])(words), generate

    unpacked, signature = intrinsic(unpack), (types.CPointer(types.int64),)
    result = numba.njit(signature, **options)(lambda words: inner(*unpacked(words))).overloads[signature]
    module = binding.parse_assembly(result.library.get_llvm_str())
    module.get_function(result.fndesc.llvm_func_name).name = name_of(function)
    return module


def _type(kind: Any) -> Any:
    if isinstance(kind, Layout):
        return types.Array(numba.from_dtype(kind.dtype), kind.ndim, "A" if kind.strided else "C")
    if isinstance(kind, Group):
        return types.BaseTuple.from_types([_type(each) for each in kind], kind.of)
    return numba.typeof(np.random.default_rng(0) if kind is Generator else kind())


def _read(context: Any, builder: Any, kind: Any, places: Iterator[Any]) -> Any:
    """One argument, from as many of the words as it takes."""
    wanted = _type(kind)

    def words_at(address: Any, *which: int) -> list[Any]:
        first = builder.inttoptr(address, _WORD.as_pointer())
        return [builder.load(builder.gep(first, [_WORD(word)])) for word in which]

    if isinstance(kind, Group):
        return context.make_tuple(builder, wanted, [_read(context, builder, each, places) for each in kind])
    if kind is complex:
        parts = [_read(context, builder, float, places) for _ in "xy"]
        return cgutils.make_anonymous_struct(builder, parts, context.get_value_type(wanted))
    word = builder.load(next(places))
    if isinstance(kind, Layout):
        array, axes = context.make_array(wanted)(context, builder), range(kind.ndim)
        data, shape, strides = words_at(word, _DATA, _SHAPE, _STRIDES)
        shape, strides = words_at(shape, *axes), words_at(strides, *axes)
        populate_array(
            array, builder.inttoptr(data, array.data.type), shape, strides, kind.dtype.itemsize, None
        )
        return array._getvalue()
    if kind is Generator:
        rng = cgutils.create_struct_proxy(wanted)(context, builder)
        bits = cgutils.create_struct_proxy(rng._datamodel.get_type("bit_generator"))(context, builder)
        for name, value in zip(_BIT_GENERATOR, words_at(word, *range(len(_BIT_GENERATOR)))):
            setattr(bits, name, value)
        rng.bit_generator = bits._getvalue()
        return rng._getvalue()
    return (
        builder.bitcast(word, ir.DoubleType())
        if kind is float
        else context.cast(builder, word, types.int64, wanted)
    )


def _call_c(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    (_, result, arguments), passed = signature.args, []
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


type_callable(marks.call_c)(lambda _: lambda address, result, arguments: types.unliteral(result))
lower_builtin(marks.call_c, types.Any, types.Any, types.Any)(_call_c)
