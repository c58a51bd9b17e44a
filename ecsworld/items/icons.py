"""Turns what a plugin gives as an item's icon into pixels."""

import functools
import os
from collections.abc import Callable
from pathlib import Path
from typing import cast

import numpy as np

from ecsworld.colors import to_color
from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.images import SizeLimit, read_rgba
from ecsworld.maths import Array
from ecsworld.paths import ASSETS
from ecsworld.voxel.block_types import textures
from ecsworld.voxel.block_types.face_textures import Texture

_FILE_LIMIT = SizeLimit(512, 512, "an item's icon")


@functools.cache
def icon_names() -> frozenset[str]:
    return frozenset(path.stem for path in (ASSETS / "icons").glob("*.png"))


@functools.cache
def built_in_icon(name: str) -> Array:
    return read_rgba(ASSETS / "icons" / f"{name}.png")


def icon_pixels(icon: Texture, find_file: Callable[[str], Path]) -> Array:
    """Of a file, a built-in texture, an array or a colour, as uint8 RGBA."""
    if isinstance(icon, str) and icon in textures.built_in_names():
        return textures.built_in(icon)
    if isinstance(icon, os.PathLike) or (isinstance(icon, str) and Path(icon).suffix):
        if not (path := find_file(cast(str, icon))).exists():
            hint = did_you_mean(path.name, (other.name for other in path.parent.glob("*.png")))
            raise BadValueError(f"There is no icon file {path}.{hint}")
        return read_rgba(path, _FILE_LIMIT)
    if isinstance(icon, np.ndarray) and icon.ndim > 1:
        return textures.from_array(icon)
    try:
        return _gem(to_color(cast(str, icon)))
    except BadValueError:
        hint = did_you_mean(str(icon), icon_names())
        raise BadValueError(
            f"{icon!r:.60} is not a PNG's file name, a built-in icon, a block or a colour.{hint}"
        ) from None


def _gem(color: tuple[float, float, float]) -> Array:
    pixels = built_in_icon("diamond").copy()
    shade = pixels[..., :3].mean(axis=2, keepdims=True)
    pixels[..., :3] = np.clip(255 * np.multiply(color, shade / np.median(shade[pixels[..., 3] > 0])), 0, 255)
    return pixels
