"""Pointers for kernels: to a NamedTuple of arrays, and to an array that is known by its address."""

from collections.abc import Callable
from typing import Any, TypeVar

from numba.core import cgutils, types
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, intrinsic, lower_getattr_generic, models, register_model

from ecsworld.maths import Array

T = TypeVar("T")
_ANY_LENGTH = 1 << 31


class _Reference(types.Type):
    def __init__(self, target: Any) -> None:
        self.target = target
        super().__init__(f"&{target.instance_class.__name__}")

    @property
    def key(self) -> Any:
        return self.target


def _model(manager: Any, reference: _Reference) -> Any:
    pointer = manager.lookup(reference.target).get_value_type().as_pointer()
    return models.PrimitiveModel(manager, reference, pointer)


class _Members(AttributeTemplate):
    key = _Reference

    def generic_resolve(self, reference: _Reference, name: str) -> Any:  # type: ignore[override]
        member = dict(zip(reference.target.fields, reference.target, strict=True)).get(name)
        return _Reference(member) if isinstance(member, types.BaseNamedTuple) else member


def _load_member(context: Any, builder: Any, reference: _Reference, pointer: Any, name: str) -> Any:
    index = reference.target.fields.index(name)
    member = cgutils.gep_inbounds(builder, pointer, 0, index)
    return member if isinstance(reference.target[index], types.BaseNamedTuple) else builder.load(member)


def _take_reference(typing: Any, arrays: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once_value(builder, arguments[0])

    return _Reference(arrays)(arrays), generate


def _view_address(typing: Any, address: Any, width: Any, kind: Any) -> Any:
    rows = types.Array(kind.instance_type, 2, "C")

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(rows)(context, builder)
        size = cgutils.intp_t(context.get_abi_sizeof(context.get_data_type(rows.dtype)))
        shape, strides = [cgutils.intp_t(_ANY_LENGTH), arguments[1]], [builder.mul(arguments[1], size), size]
        data = builder.inttoptr(arguments[0], array.data.type)
        context.populate_array(array, data=data, shape=shape, strides=strides, itemsize=size, meminfo=None)
        return array._getvalue()

    return rows(types.intp, types.intp, kind), generate


register_model(_Reference)(_model)
infer_getattr(_Members)
lower_getattr_generic(_Reference)(_load_member)
_intrinsic: Any = intrinsic

by_reference: Callable[[T], T] = _intrinsic(_take_reference)
"""A NamedTuple that routines pass on as one pointer, and not as every word of every array in it.

Its attributes read the same. It must not be returned from the function that makes it.
"""
rows_at: Callable[[int, int, type], Array] = _intrinsic(_view_address)
"""The contiguous array at an address, given the length of a row and its type. Its own length is not known."""


def address_of(array: Array) -> int:
    """Whoever stores it must keep the array alive."""
    return int(array.ctypes.data)
