"""The kinds of block, as plugins see them."""

import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ecsworld.colors import to_color
from ecsworld.ecs.ledger import BUILT_IN, Ledger
from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.resources.block_behaviours import Behaviour, BlockBehaviours, Occasion, check_behaviour
from ecsworld.resources.block_ids import BlockIds
from ecsworld.resources.block_textures import BlockTextures
from ecsworld.voxel import textures
from ecsworld.voxel.definitions import block_type
from ecsworld.voxel.layout import Array

Texture: TypeAlias = str | os.PathLike[str] | tuple[float, float, float] | NDArray[Any]

_NAME = re.compile(r"[\w-]+")


@dataclass(frozen=True, slots=True)
class BlockInfo:
    """What a kind of block is like."""

    name: str
    shape: str
    solid: bool
    breakable: bool
    replaceable: bool
    """Whether a block may be put in its place: true of air, liquids and plants."""
    light: int
    sound: str


class Blocks:
    """The kinds of block. Iterating gives their full names."""

    def __init__(self, ids: BlockIds, pictures: BlockTextures, behaviours: BlockBehaviours, ledger: Ledger) -> None:
        self._ids = ids
        self._pictures = pictures
        self._behaviours = behaviours
        self._ledger = ledger

    def __iter__(self) -> Iterator[str]:
        return iter(list(self._ids))

    def __contains__(self, name: str) -> bool:
        try:
            return not self._ids.type(name).placeholder
        except BadValueError:
            return False

    def __getitem__(self, name: str) -> BlockInfo:
        kind = self._ids.type(name)
        return BlockInfo(kind.name, kind.shape, kind.solid, kind.breakable, kind.replaceable, kind.light, kind.sound)

    def add(
        self,
        name: str,
        texture: Texture | Mapping[str, Texture] | None = None,
        *,
        shape: Literal["cube", "plant", "liquid"] | None = None,
        boxes: Sequence[Mapping[str, Any]] | None = None,
        draw: Literal["opaque", "cutout", "foliage", "blended"] | None = None,
        orientation: Literal["axis", "half", "facing", "stairs", "mounted"] | None = None,
        light: int = 0,
        solid: bool | None = None,
        breakable: bool = True,
        sound: str | None = None,
        on_use: Behaviour | None = None,
        on_break: Behaviour | None = None,
        on_place: Behaviour | None = None,
        on_tick: Behaviour | None = None,
        on_change: Behaviour | None = None,
    ) -> str:
        """Defines a block, and returns its full name, `plugin:name`.

        A texture is a PNG beside the calling file (by default, the one named for the block), a built-in texture's
        name, a colour or an array. Each behaviour is a function of (world, position).
        """
        owner = self._ledger.owner
        short = name.removeprefix(f"{owner}:") if isinstance(name, str) else ""
        if not _NAME.fullmatch(short):
            raise BadValueError(f"A block's name is made of letters, digits, _ and -, not {name!r}.")
        full = short if owner.startswith(BUILT_IN) else f"{owner}:{short}"
        behaviours = _checked(on_use, on_break, on_place, on_tick, on_change)
        skin = _Skin(full, Path(sys._getframe(1).f_globals.get("__file__") or "x").absolute().parent)
        keys: dict[str, Any] = {"shape": shape, "orientation": orientation, "light": light, "sound": sound}
        try:
            if boxes is not None:
                keys["boxes"] = skin.boxes(boxes)
            if texture is not None or not boxes or not all("texture" in box for box in boxes):
                keys["texture"] = skin.faces(f"{short}.png" if texture is None else texture)
        except BadValueError as error:
            raise BadValueError(f"Block {full!r}: {error}") from None
        keys |= {"solid": solid, "breakable": breakable, "draw": draw or skin.draw(shape)}
        self._ids.define(block_type(full, {key: value for key, value in keys.items() if value is not None}))
        for key, pixels in skin.own.items():
            self._pictures.put(key, pixels)
        for occasion, behaviour in behaviours.items():
            self._behaviours.add(full, occasion, behaviour)
        return full

    def extend(
        self,
        name: str,
        *,
        on_use: Behaviour | None = None,
        on_break: Behaviour | None = None,
        on_place: Behaviour | None = None,
        on_tick: Behaviour | None = None,
        on_change: Behaviour | None = None,
    ) -> None:
        """Gives more behaviour to a block that exists. What it had still runs, first."""
        full = self._ids.type(name).name
        for occasion, behaviour in _checked(on_use, on_break, on_place, on_tick, on_change).items():
            self._behaviours.add(full, occasion, behaviour)


def _checked(*given: Behaviour | None) -> dict[Occasion, Behaviour]:
    occasions: tuple[Occasion, ...] = ("on_use", "on_break", "on_place", "on_tick", "on_change")
    found = {occasion: behaviour for occasion, behaviour in zip(occasions, given, strict=True) if behaviour is not None}
    for occasion, behaviour in found.items():
        check_behaviour(occasion, behaviour)
    return found


class _Skin:
    """Turns the textures of one block into names. They are numbered, so a reload takes no new layers."""

    def __init__(self, block: str, folder: Path) -> None:
        self._block = block
        self._folder = folder
        self._used: list[Array] = []
        self.own: dict[str, Array] = {}

    def faces(self, given: Texture | Mapping[str, Texture]) -> str | dict[str, str]:
        return (
            {face: self._name(one) for face, one in given.items()} if isinstance(given, Mapping) else self._name(given)
        )

    def boxes(self, given: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
        if not isinstance(given, Sequence) or not all(isinstance(box, Mapping) for box in given):
            raise BadValueError(f'boxes is a list such as [{{"from": (0, 0, 0), "to": (16, 8, 16)}}], not {given!r}.')
        return [{**box, "texture": self.faces(box["texture"])} if "texture" in box else {**box} for box in given]

    def draw(self, shape: str | None) -> str | None:
        """The cheapest way that shows the textures as they are."""
        alphas = {int(alpha) for pixels in self._used for alpha in np.unique(pixels[..., 3])}
        if shape == "plant" or alphas <= {255}:
            return None
        return "cutout" if alphas <= {0, 255} else "blended"

    def _name(self, given: Texture) -> str:
        if isinstance(given, str) and given.casefold() in textures.built_in_names():
            self._used.append(textures.built_in(given.casefold()))
            return given.casefold()
        pixels = self._pixels(given)
        self._used.append(pixels)
        name = next((name for name, own in self.own.items() if np.array_equal(own, pixels)), None)
        name = name or f"{self._block}#{len(self.own)}"
        self.own[name] = pixels
        return name

    def _pixels(self, given: Texture) -> Array:
        if isinstance(given, np.ndarray) and given.ndim > 1:
            return textures.from_array(given)
        if isinstance(given, os.PathLike) or (isinstance(given, str) and Path(given).suffix):
            return textures.from_file(self._folder / given)
        try:
            return textures.from_color(to_color(given))
        except BadValueError:
            if not isinstance(given, str) or given.startswith("#"):
                raise
            files = (path.name for path in self._folder.glob("*.png"))
            raise BadValueError(
                f"The texture {given!r} is not a PNG's file name, a built-in texture or a colour."
                + did_you_mean(given, [*sorted(textures.built_in_names()), *files])
            ) from None
