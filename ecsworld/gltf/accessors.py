"""Reads accessors, including strided, sparse and normalised ones, as numpy arrays."""

from typing import Any

import numpy as np
import pygltflib as gltf
from numpy.typing import NDArray

from ecsworld.gltf import limits
from ecsworld.gltf.context import LoadContext
from ecsworld.gltf.errors import LoadError
from ecsworld.gltf.model import Floats, Indices

_DTYPES: dict[int, np.dtype[Any]] = {
    gltf.BYTE: np.dtype("i1"),
    gltf.UNSIGNED_BYTE: np.dtype("u1"),
    gltf.SHORT: np.dtype("<i2"),
    gltf.UNSIGNED_SHORT: np.dtype("<u2"),
    gltf.UNSIGNED_INT: np.dtype("<u4"),
    gltf.FLOAT: np.dtype("<f4"),
}
# MAT2 and MAT3, whose columns are padded, have no use in what the loader reads.
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}


def read_floats(context: LoadContext, index: int, types: tuple[str, ...], place: str) -> Floats:
    """A new (count, width) array, not yet checked for NaN. `place` is what refers to the accessor."""
    return to_floats(_read(context, index, types, place), context.document.accessors[index])


def read_indices(context: LoadContext, index: int, place: str) -> Indices:
    values = _read(context, index, ("SCALAR",), place)
    if values.dtype.kind != "u":
        raise LoadError(place, f"accessors[{index}] must hold unsigned integers, not {values.dtype.name}")
    return values.reshape(-1).astype(np.uint32)


def to_floats(values: NDArray[Any], accessor: gltf.Accessor) -> Floats:
    floats = values.astype(np.float32, order="C")
    # The accessor's type sets the range, because Draco widens the integers that it returns.
    if accessor.normalized and values.dtype.kind != "f" and accessor.componentType != gltf.FLOAT:
        floats /= np.iinfo(_DTYPES[accessor.componentType]).max
        np.maximum(floats, -1, out=floats)
    return floats


def is_usable(values: NDArray[Any]) -> bool:
    """False if any value is NaN, infinite or absurdly large."""
    return bool(np.abs(values).max(initial=0) <= limits.MAGNITUDE)


def require_usable(values: NDArray[Any], place: str) -> None:
    if not is_usable(values):
        row = int(np.argmin((np.abs(values) <= limits.MAGNITUDE).reshape(len(values), -1).all(axis=1)))
        raise LoadError(place, f"element {row} is NaN, infinite or larger than {limits.MAGNITUDE:g}")


def _read(context: LoadContext, index: int, types: tuple[str, ...], user: str) -> NDArray[Any]:
    accessor, place = context.document.accessors[index], f"accessors[{index}]"
    if accessor.type not in types:
        raise LoadError(user, f"{place} must be {' or '.join(types)}, not {accessor.type}")
    dtype, shape = _DTYPES[accessor.componentType], (accessor.count, WIDTHS[accessor.type])
    values = None
    if accessor.bufferView is None:
        limits.check(place, "elements with no buffer view", accessor.count, limits.UNSTORED_ELEMENTS)
    else:
        limits.check(place, "elements", accessor.count, limits.ELEMENTS)
        values = _strided_view(context, accessor, dtype, shape, place)
    context.spend(place, shape[0] * shape[1] * 4)
    if values is None:
        values = np.zeros(shape, dtype)
    if accessor.sparse and accessor.sparse.count:
        values = _apply_sparse(context, accessor.sparse, values, f"{place}.sparse")
    return values


def _strided_view(
    context: LoadContext, stored: Any, dtype: np.dtype[Any], shape: tuple[int, int], place: str
) -> NDArray[Any]:
    """A view, with no copy, of what lies at `stored`'s bufferView and byteOffset."""
    data = context.view(stored.bufferView)
    count, size = shape[0], shape[1] * dtype.itemsize
    if count == 0:
        return np.zeros(shape, dtype)
    stride = context.document.bufferViews[stored.bufferView].byteStride or size
    if stride < size:
        cause = f"the byteStride of bufferViews[{stored.bufferView}] is {stride}"
        raise LoadError(place, f"{cause}, less than the {size} bytes of an element")
    end = stored.byteOffset + (count - 1) * stride + size
    if end > len(data):
        cause = f"{count:,} elements end at byte {end:,}, out of range of bufferViews[{stored.bufferView}]"
        raise LoadError(place, f"{cause}, which has {len(data):,}")
    return np.ndarray(shape, dtype, data, stored.byteOffset, (stride, dtype.itemsize))


def _apply_sparse(context: LoadContext, sparse: gltf.Sparse, base: NDArray[Any], place: str) -> NDArray[Any]:
    row_type = _DTYPES[sparse.indices.componentType]
    rows = _strided_view(context, sparse.indices, row_type, (sparse.count, 1), f"{place}.indices")[:, 0]
    if rows.max() >= len(base):
        raise LoadError(place, f"index {rows.max()} is out of range: the accessor has {len(base)} elements")
    values = base.copy()
    values[rows] = _strided_view(context, sparse.values, base.dtype, (len(rows), base.shape[1]), f"{place}.values")
    return values
