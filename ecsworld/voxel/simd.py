"""SIMD for kernels: vectors of unsigned integers, which compile to the processor's vector instructions.

numba widens all arithmetic to 64 bits, so the loops that LLVM vectorises by itself hold a quarter as many cells.
Lanes keep the width of the array that they were loaded from, and wrap around. They have & | ^ + - * << >> == and >,
with lanes on the left, and lanes or an integer on the right. A comparison gives all ones where it holds.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from ecsworld.maths import Array
from ecsworld.voxel.layout import SIZE

Lanes: TypeAlias = Any
WIDE = 64


class _LanesType(types.Type):
    def __init__(self, bits: int, count: int) -> None:
        self.bits, self.count = bits, count
        super().__init__(f"lanes({count} x uint{bits})")

    @property
    def vector(self) -> Any:
        return ir.VectorType(ir.IntType(self.bits), self.count)


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _LanesType) -> None:
        super().__init__(manager, kind, kind.vector)  # type: ignore[no-untyped-call]


def _as_lanes(context: Any, builder: Any, value: Any, given: Any, kind: _LanesType) -> Any:
    if given == kind:
        return value
    value = context.cast(builder, value, given, types.Integer(f"uint{kind.bits}"))
    first = builder.insert_element(kind.vector(None), value, cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, kind.count)(None))


def _define(function: Any, instruction: str) -> None:
    def result(left: Any, right: Any) -> Any:
        fits = isinstance(left, _LanesType) and (right == left or isinstance(right, types.Integer))
        return left if fits else None

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        left, right = values[0], _as_lanes(context, builder, values[1], signature.args[1], signature.args[0])
        if instruction in ("==", ">"):
            return builder.sext(builder.icmp_unsigned(instruction, left, right), left.type)
        return getattr(builder, instruction)(left, right)

    type_callable(function)(lambda context: result)
    lower_builtin(function, _LanesType, types.Any)(emit)


_INSTRUCTIONS = {"and_": "and_", "or_": "or_", "xor": "xor", "add": "add", "sub": "sub", "mul": "mul"}
for _name, _instruction in (_INSTRUCTIONS | {"lshift": "shl", "rshift": "lshr", "eq": "==", "gt": ">"}).items():
    _define(getattr(operator, _name), _instruction)


def _address(context: Any, builder: Any, array_type: Any, array: Any, start: Any, kind: _LanesType) -> Any:
    array = context.make_array(array_type)(context, builder, array)
    for index in (start, builder.add(start, start.type(kind.count - 1))) if context.enable_boundscheck else ():
        cgutils.do_boundscheck(context, builder, index, array.nitems)
    return builder.bitcast(builder.gep(array.data, [start]), kind.vector.as_pointer())


def _loader(count: int) -> Callable[[Array, Any], Lanes]:
    def load(_: Any, array: Any, start: Any) -> Any:
        kind = _LanesType(array.dtype.bitwidth, count)

        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return builder.load(_address(context, builder, array, values[0], values[1], kind), align=1)

        return kind(array, types.intp), emit

    return cast(Callable[[Array, Any], Lanes], intrinsic(load))


def _store(_: Any, array: Any, start: Any, value: Any) -> Any:
    kind = _LanesType(array.dtype.bitwidth, value.count if isinstance(value, _LanesType) else SIZE)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _address(context, builder, array, values[0], values[1], kind)
        builder.store(_as_lanes(context, builder, values[2], value, kind), address, align=1)

    return types.void(array, types.intp, value), emit


def _widen(_: Any, lanes: Any) -> Any:
    kind = _LanesType(2 * lanes.bits, lanes.count)
    return kind(lanes), lambda _, builder, __, values: builder.zext(values[0], kind.vector)


def _nonzero_mask(_: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        flags = builder.icmp_unsigned("!=", values[0], lanes.vector(None))
        return builder.zext(builder.bitcast(flags, ir.IntType(lanes.count)), ir.IntType(WIDE))

    return types.int64(lanes), emit


def _trailing_zeros(_: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, values: builder.cttz(values[0], cgutils.false_bit)


def _popcount(_: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, values: builder.ctpop(values[0])


load = _loader(SIZE)
"""load(array, start) is SIZE items. An array of several dimensions is read as if it were flat."""
load_wide = _loader(WIDE)
store = cast(Callable[[Array, Any, Lanes], None], intrinsic(_store))
"""store(array, start, lanes). An integer fills SIZE items."""
widen = cast(Callable[[Lanes], Lanes], intrinsic(_widen))
"""The same values, in lanes of twice the width."""
nonzero_mask = cast(Callable[[Lanes], int], intrinsic(_nonzero_mask))
"""A word with a bit for each lane that is not zero."""
trailing_zeros = cast(Callable[[int], int], intrinsic(_trailing_zeros))
"""The index of a word's lowest set bit."""
popcount = cast(Callable[[int], int], intrinsic(_popcount))
"""How many of a word's bits are set."""
