"""Runs a plugin's `surface(x, z, noise)`, and checks what it returns."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ecsworld.errors import BadValueError, truncated
from ecsworld.maths import Array
from ecsworld.voxel.terrain.new_chunk import world_noise

SurfaceFunction = Callable[
    [NDArray[np.int64], NDArray[np.int64], Callable[..., NDArray[np.float64]]],
    tuple[ArrayLike, ArrayLike] | tuple[ArrayLike, ArrayLike, ArrayLike],
]
_MAX_SHOWN = 60


class Tops(NamedTuple):
    """The highest block of some columns."""

    heights: Array
    """float64: blocks fill the y below it."""
    blocks: Array
    """uint16 ids."""
    water_levels: Array
    """float64: water fills the y below it, over the ground."""


SurfaceScript = Callable[[Array, Array, int, Callable[[str], int]], Tops | None]
"""Takes x, z, the seed and what gives a block's id. Returns None if it failed."""


def run_surface(
    terrain: str, function: SurfaceFunction, x: Array, z: Array, seed: int, block_id: Callable[[str], int]
) -> Tops:
    what, shape = f"The surface of {terrain!r}", x.shape
    returned: object = function(x, z, partial(world_noise, seed))
    if not isinstance(returned, tuple | list) or len(returned) not in (2, 3):
        raise BadValueError(
            f"{what} must return heights and blocks, as in `return height, 'grass'`, not {_shown(returned)}."
        )
    heights = _numbers(returned[0], shape, what, "heights", "first")
    water_levels = _numbers(returned[2] if len(returned) == 3 else 0, shape, what, "water level", "third")
    names = _spread(returned[1], shape, what, "blocks")
    listed = names.ravel().tolist()
    if names.dtype.kind != "U" and not all(isinstance(name, str) for name in listed):
        raise BadValueError(
            f"{what} must give blocks by name, as in np.where(height > 90, 'snow', 'grass'), not {_shown(returned[1])}."
        )
    try:
        ids = {name: block_id(name) for name in dict.fromkeys(listed)}
    except BadValueError as error:
        raise BadValueError(f"{what}: {error}") from None
    return Tops(heights, np.fromiter(map(ids.get, listed), np.uint16).reshape(shape), water_levels)


def _numbers(values: object, shape: tuple[int, ...], what: str, noun: str, place: str) -> Array:
    numbers = _spread(values, shape, what, noun)
    if numbers.dtype.kind not in "iuf":
        raise BadValueError(f"{what} must return its {noun} {place}, as numbers, not {_shown(values)}.")
    if not np.isfinite(numbers).all():
        raise BadValueError(f"{what} returned NaN or infinity in its {noun}. Where there is none, give 0.")
    return numbers.astype(np.float64)


def _spread(values: Any, shape: tuple[int, ...], what: str, noun: str) -> Array:
    try:
        return np.broadcast_to(values, shape)
    except ValueError:
        raise BadValueError(
            f"{what} must return its {noun} as one value or an array shaped like x, {shape}, not {_shown(values)}."
        ) from None


def _shown(value: object) -> str:
    if isinstance(value, np.ndarray):
        return f"an array of {value.dtype} shaped {value.shape}"
    return truncated(" ".join(repr(value).split()), _MAX_SHOWN)
