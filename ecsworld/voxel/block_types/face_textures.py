"""Loads the textures that a plugin gives for one block."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from ecsworld.colors import to_color
from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.maths import Array
from ecsworld.voxel.block_types import textures

Texture: TypeAlias = str | os.PathLike[str] | tuple[float, float, float] | NDArray[Any]


class BlockFaces:
    """Turns the textures of one block into names. They are numbered, so a reload takes no new layers."""

    def __init__(self, block: str, find_file: Callable[[str], Path]) -> None:
        self._block = block
        self._find_file = find_file
        self._used: list[Array] = []
        self.own: dict[str, Array] = {}
        self.files: dict[str, Path] = {}

    def faces(self, given: Texture | Mapping[str, Texture]) -> str | dict[str, str]:
        if isinstance(given, Mapping):
            return {face: self._name(one) for face, one in given.items()}
        return self._name(given)

    def boxes(self, given: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
        if not isinstance(given, Sequence) or not all(isinstance(box, Mapping) for box in given):
            raise BadValueError(f'boxes is a list such as [{{"from": (0, 0, 0), "to": (16, 8, 16)}}], not {given!r}.')
        return [{**box, "texture": self.faces(box["texture"])} if "texture" in box else {**box} for box in given]

    def variants(self, given: Mapping[str, Mapping[str, Any]]) -> dict[str, dict[str, Any]]:
        if not isinstance(given, Mapping) or not all(isinstance(keys, Mapping) for keys in given.values()):
            raise BadValueError(f'variants is a dict such as {{"lit=true": {{"light": 12}}}}, not {given!r}.')
        named: dict[str, Callable[[Any], object]] = {"texture": self.faces, "boxes": self.boxes}
        return {
            when: {key: named[key](value) if key in named else value for key, value in keys.items()}
            for when, keys in given.items()
        }

    def draw(self, shape: str | None) -> str | None:
        """The cheapest `draw` mode that shows the textures' alpha correctly."""
        alphas = {int(alpha) for pixels in self._used for alpha in np.unique(pixels[..., 3])}
        if shape == "plant" or alphas <= {255}:
            return None
        return "cutout" if alphas <= {0, 255} else "blended"

    def color(self) -> str | None:
        return textures.mean_color(self._used) if self._used else None

    def _name(self, given: Texture) -> str:
        if isinstance(given, str) and given.casefold() in textures.built_in_names():
            self._used.append(textures.built_in(given.casefold()))
            return given.casefold()
        is_file = isinstance(given, os.PathLike) or (isinstance(given, str) and Path(given).suffix)
        file = self._find_file(cast(str, given)) if is_file else None
        pixels = self._pixels(given) if file is None else textures.from_file(file)
        self._used.append(pixels)
        same = (name for name, own in self.own.items() if self.files.get(name) == file and np.array_equal(own, pixels))
        name = next(same, f"{self._block}#{len(self.own)}")
        self.own[name] = pixels
        if file is not None:
            self.files[name] = file
        return name

    def _pixels(self, given: Texture) -> Array:
        if isinstance(given, np.ndarray) and given.ndim > 1:
            return textures.from_array(given)
        try:
            return textures.from_color(to_color(cast(str, given)))
        except BadValueError:
            if not isinstance(given, str) or given.startswith("#"):
                raise
            files = (path.name for path in self._find_file(".").glob("*.png"))
            raise BadValueError(
                f"The texture {given!r} is not a PNG's file name, a built-in texture or a colour."
                + did_you_mean(given, [*sorted(textures.built_in_names()), *files])
            ) from None
