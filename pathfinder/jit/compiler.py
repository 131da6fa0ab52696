"""Turns a kernel into bytes, and those bytes into machine code. Only this file uses numba."""

import inspect
import pickle
import re
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import llvmlite
import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, serialize, types
from numba.core.boxing import unbox_tuple
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import NativeValue, intrinsic, models, overload, register_model, unbox

from . import language
from .signatures import Signature


class _Unfinished(JITCodeLibrary):
    """A helper's code, left as LLVM's source. It never runs except inside a kernel.

    numba would optimise each helper and make machine code of it, and then do that again for every
    caller that it is inlined into.
    """

    codegen = SimpleNamespace(set_env=lambda *_: None)  # there is no machine code to point it at

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0


class _HelperCompiler(Compiler):
    def compile_extra(self, function: Callable[..., Any]) -> CompileResult:
        self.state.library = _Unfinished(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


# Without numba's runtime (_nrt) an array passed to a helper is not reference-counted, which
# halves the time of an expansion. The price is that kernels cannot allocate.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_INLINED = {
    **_OPTIONS,
    "forceinline": True,
    "no_cpython_wrapper": True,
    "pipeline_class": _HelperCompiler,
}
_POLL_EVERY = 2**17  # turns of a loop, which take some tens of milliseconds

language.at._numba_type_ = types.NumberClass(types.uint64)
language.wide._numba_type_ = types.NumberClass(types.int64)

_loaded: list[CompileResult] = []  # an entry point does not keep its own code alive


def target(cpu: tuple[str, ...] = ()) -> str:
    """Return all but the source that machine code depends on. A `cpu` is a name and features."""
    triple, *own = cpu_target.target_context.codegen().magic_tuple()
    # macOS ends it with its version, as in arm64-apple-darwin23.4.0. The code is the same on all.
    triple = re.sub(r"(?<=-)(darwin|macosx?)[\d.]*", "darwin", triple)
    tools = numba.__version__, llvmlite.__version__, np.__version__
    return repr((tools, numba.config.BOUNDSCHECK, int(numba.config.OPT), triple, *(cpu or own)))


def build(function: Callable[..., Any], signature: Signature) -> bytes:
    with global_compiler_lock:
        while language.HELPERS:
            _compile_as(helper := language.HELPERS.pop(), lambda *_, same=helper: same)
        while language.METHODS:
            _compile_as(method := language.METHODS.pop(), _method_or(inspect.unwrap(method)))
        compiled, arguments = numba.njit(**_OPTIONS)(function), tuple(map(_type, signature))
        compiled.compile(arguments)
        return serialize.dumps(compiled.overloads[arguments]._reduce())


def load(code: bytes) -> Callable[..., Any]:
    """Return the entry point, which does not check the types of its arguments."""
    with global_compiler_lock:
        _loaded.append(CompileResult._rebuild(cpu_target.target_context, *pickle.loads(code)))
        return _loaded[-1].entry_point


def _type(described: Any) -> Any:
    match described:
        case dtype, dimensions, contiguous:
            return types.Array(numba.from_dtype(dtype), dimensions, "C" if contiguous else "A")
        case language.Pinned, fields:
            return _PinnedType(list(map(_type, fields)), language.Pinned)
        case kind, fields:
            return types.BaseTuple.from_types(list(map(_type, fields)), kind)
    return {bool: types.boolean, int: types.int64, float: types.float64}[described]


class _PinnedType(types.NamedTuple):
    pass


register_model(_PinnedType)(models.TupleModel)


@unbox(_PinnedType)
def _unbox_once(kind: Any, pinned: Any, unboxing: Any) -> Any:
    builder, context = unboxing.builder, unboxing.context
    form = context.get_value_type(kind)
    assert context.get_abi_sizeof(form) < 8 * (language.PINNED_WORDS - 1)
    words = unboxing.unbox(kind[1], unboxing.pyapi.tuple_getitem(pinned, 1)).value
    flag = context.make_array(kind[1])(context, builder, words).data
    kept = builder.bitcast(builder.gep(flag, [cgutils.int32_t(1)]), form.as_pointer())
    with cgutils.if_unlikely(builder, cgutils.is_null(builder, builder.load(flag))):
        builder.store(unbox_tuple(kind, pinned, unboxing).value, kept)
        builder.store(flag.type.pointee(1), flag)
    return NativeValue(builder.load(kept))


def _compile_as(function: Callable[..., Any], choose: Callable[..., Any]) -> None:
    overload(function, jit_options=_INLINED, strict=False)(choose)


def _method_or(default: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, *_: getattr(self.instance_class, default.__name__, default)


def _lowest_bit(word: int) -> int:
    return language.wide(trailing_zeros(word))


def _call_python(context: Any, builder: Any, function: Callable[..., Any], numbers: Any) -> Any:
    """Take the GIL and call a function of `language`. If that raises, so does the kernel."""
    python = context.get_python_api(builder)
    gil = python.gil_ensure()
    # It is looked up only once, since that would take most of the time of a call.
    kept = cgutils.add_global_variable(builder.module, python.pyobj, function.__name__)
    kept.initializer, kept.linkage = ir.Constant(python.pyobj, None), "internal"
    with cgutils.if_unlikely(builder, cgutils.is_null(builder, builder.load(kept))):
        prototype = ir.FunctionType(python.pyobj, [python.cstring])
        finder = cgutils.get_or_insert_function(builder.module, prototype, "PyImport_AddModule")
        name = context.insert_const_string(builder.module, language.__name__)
        module = builder.call(finder, [name])  # which has been imported, or we would not be here
        builder.store(python.object_getattr_string(module, function.__name__), kept)
    objects = list(map(python.long_from_longlong, numbers))
    answer = python.call_function_objargs(builder.load(kept), objects)
    for reference in (answer, *objects):
        python.decref(reference)
    python.gil_release(gil)
    with cgutils.if_unlikely(builder, cgutils.is_null(builder, answer)):
        context.call_conv.return_exc(builder)
    return context.get_dummy_value()


@intrinsic
def _poll(_: Any) -> Any:
    return types.none(), lambda context, builder, *_: _call_python(
        context, builder, language.poll, ()
    )


@intrinsic
def _call_back(_: Any, number: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, numbers: Any) -> Any:
        return _call_python(context, builder, language.call_back_at_once, numbers)

    return types.none(types.int64), generate


@intrinsic
def _bits(_: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return builder.bitcast(arguments[0], ir.IntType(64))

    return types.int64(value), generate


@intrinsic
def _rarely(_: Any, condition: Any) -> Any:
    """Return the condition, with a hint that keeps what it guards out of the loop's way."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        prototype = ir.FunctionType(cgutils.bool_t, [cgutils.bool_t] * 2)
        expect = cgutils.get_or_insert_function(builder.module, prototype, "llvm.expect.i1")
        return builder.call(expect, [arguments[0], cgutils.false_bit])

    return types.boolean(types.boolean), generate


@intrinsic
def _select(_: Any, condition: Any, chosen: Any, other: Any) -> Any:
    """Choose between integers, even for floats, since only those have a conditional move."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        words = [builder.bitcast(value, ir.IntType(64)) for value in arguments[1:]]
        if arguments[1].type != words[0].type:
            # Empty assembly, or LLVM would see through the casts and branch between the floats.
            hiding = ir.FunctionType(words[0].type, [words[0].type])
            words = [builder.asm(hiding, "", "=r,0", [word], False) for word in words]
        word = builder.select(arguments[0], *words)
        word.set_metadata("unpredictable", builder.module.add_metadata([]))
        return builder.bitcast(word, arguments[1].type)

    number = types.float64 if isinstance(chosen, types.Float) else types.int64
    return number(types.boolean, number, number), generate


@intrinsic
def _prefetch(_: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        prototype = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        prefetch = cgutils.get_or_insert_function(builder.module, prototype, "llvm.prefetch.p0")
        builder.call(prefetch, [address, *map(cgutils.int32_t, (0, 3, 1))])  # read, keep, data
        return context.get_dummy_value()

    return types.none(array, types.int64), generate


def _checkpoint(done: int, step: int = 1) -> None:
    if _rarely(done & (_POLL_EVERY - 1) < step) and done:
        _poll()


_compile_as(language.lowest_bit, lambda word: _lowest_bit)
_compile_as(language.checkpoint, lambda done, step=1: _checkpoint)
_compile_as(language.call_back, lambda number: lambda number: _call_back(number))
_compile_as(language.rarely, lambda condition: lambda condition: _rarely(condition))
_compile_as(language.prefetch, lambda array, index: lambda array, index: _prefetch(array, index))
_compile_as(language.sort_key, lambda value: lambda value: _bits(value))
_compile_as(
    language.select, lambda test, one, other: lambda test, one, other: _select(test, one, other)
)
