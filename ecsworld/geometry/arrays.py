"""Checks the arrays that a plugin gives for drawing. Each result is a contiguous copy."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecsworld.errors import BadValueError

Floats = NDArray[np.float32]

_LARGEST = 1e18
"""Its square still fits in a float32."""


def to_numbers(value: object, what: str) -> NDArray[Any]:
    try:
        array = np.asarray(value)
    except (TypeError, ValueError):
        raise BadValueError(f"{what} must be an array of numbers, with rows of one length.") from None
    if array.dtype.kind not in "biuf":
        raise BadValueError(f"{what} must be an array of numbers, not {repr(value)[:60]}.")
    return array


def to_floats(value: object, what: str) -> Floats:
    array = to_numbers(value, what)
    if array.dtype.kind == "f" and not (valid := np.abs(array, dtype=np.float64) < _LARGEST).all():
        place = np.argwhere(~valid)[0].tolist()
        where = f" at {place}" if place else ""
        raise BadValueError(f"{what} must be finite and below {_LARGEST:g}, not {array[tuple(place)]}{where}.")
    return np.array(array, np.float32, order="C")


def to_rows(value: object, what: str, widths: tuple[int, ...], count: int | None = None) -> Floats:
    """Only the last axis matters, so a grid of vertices is taken row by row."""
    array = to_floats(value, what)
    if not array.size:
        array = array.reshape(0, widths[0])
    if array.ndim < 2 or array.shape[-1] not in widths:
        shapes = " or ".join(f"(n, {width})" for width in widths)
        raise BadValueError(f"{what} must have the shape {shapes}, not {array.shape}.")
    rows = array.reshape(-1, array.shape[-1])
    if count is not None and len(rows) != count:
        raise BadValueError(f"{what} need a row for each of its {count:,} vertices, and have {len(rows):,}.")
    return rows


def to_indices(value: object, vertices: int, corners: int, whose: str) -> NDArray[np.uint32]:
    """A flat index array. None means every vertex in order. corners is the number of indices in a triangle, line or
    point.
    """
    if value is None:
        if vertices % corners:
            raise BadValueError(f"{whose} vertices go {corners} at a time with no indices, and there are {vertices:,}.")
        return np.arange(vertices, dtype=np.uint32)
    array = to_numbers(value, f"{whose} indices")
    if not array.size or array.size % corners or (array.ndim > 1 and array.shape[-1] % corners):
        raise BadValueError(f"{whose} indices go {corners} at a time, so they cannot have the shape {array.shape}.")
    if array.dtype.kind not in "iu":
        raise BadValueError(f"{whose} indices must be whole numbers, not {array.dtype}. Use .astype(int).")
    if array.min() < 0 or array.max() >= vertices:
        worst = array.min() if array.min() < 0 else array.max()
        raise BadValueError(f"{whose} indices must be from 0 to {vertices - 1}, one for each vertex, not {worst}.")
    return array.astype(np.uint32).ravel()


def to_colors(value: object, what: str, count: int) -> Floats:
    """RGBA from 0 to 1. A uint8 array runs to 255."""
    rows = to_rows(value, what, (3, 4), count)
    if getattr(value, "dtype", None) == np.uint8:
        rows /= 255
    return _with_alpha(_in_unit_range(rows, what), 1)


def to_pixels(value: object, what: str) -> NDArray[np.uint8]:
    """RGBA, from a picture file, or from an array of grey, RGB or RGBA."""
    if isinstance(value, str | os.PathLike):
        from ecsworld.images import read_rgba  # Only files need Pillow.

        return read_rgba(Path(value))
    array = to_numbers(value, what)
    if array.ndim == 2:
        array = np.dstack([array] * 3)
    if array.ndim != 3 or array.shape[2] not in (3, 4) or not array.size:
        raise BadValueError(f"{what} is a picture file, or has the shape (height, width, 3 or 4), not {array.shape}.")
    if array.dtype != np.uint8:
        array = np.round(_in_unit_range(to_floats(array, what), what) * 255).astype(np.uint8)
    return _with_alpha(array, 255)


def normalized(vectors: Floats) -> Floats:
    """A zero vector stays zero, and is shaded flat. Unit vectors are left as they are, so a saved mesh loads equal."""
    lengths = np.linalg.norm(vectors.astype(np.float64), axis=1, keepdims=True)
    scaled: Floats = (vectors / np.where((lengths == 0) | (np.abs(lengths - 1) < 1e-5), 1, lengths)).astype(np.float32)
    return scaled


def _in_unit_range(array: Floats, what: str) -> Floats:
    if array.min() < -1e-4 or array.max() > 1 + 1e-4:
        worst = array.min() if array.min() < 0 else array.max()
        raise BadValueError(f"{what} must be from 0 to 1, not {worst:g}. For 0 to 255, give a uint8 array.")
    return array.clip(0, 1)


def _with_alpha(array: NDArray[Any], opaque: int) -> NDArray[Any]:
    whole = np.full((*array.shape[:-1], 4), opaque, array.dtype)
    whole[..., : array.shape[-1]] = array
    return whole
