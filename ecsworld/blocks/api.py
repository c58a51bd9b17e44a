"""Blocks: the public API for defining and looking up kinds of block."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from types import MappingProxyType
from typing import Any, Literal, TypeAlias

from ecsworld.blocks.behaviours import Behaviour, BlockBehaviours, BlockHook, check_behaviour
from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.textures import BlockTextures
from ecsworld.core.asset_paths import asset_path
from ecsworld.ecs.ownership import BUILT_IN, Ownership
from ecsworld.errors import BadValueError
from ecsworld.voxel.block_types.definitions import BlockType, block_type, material_keys
from ecsworld.voxel.block_types.face_textures import BlockFaces, Texture

Shape: TypeAlias = Literal[
    "cube", "plant", "liquid", "slab", "stairs", "fence", "wall", "pane", "gate", "door", "trapdoor", "ladder",
    "carpet", "lantern", "sign", "bed",
]  # fmt: skip

_NAME = re.compile(r"[\w-]+")
_FAMILY: tuple[Shape, ...] = ("slab", "stairs", "wall", "fence")


@dataclass(frozen=True, slots=True)
class BlockInfo:
    """A kind of block's properties."""

    name: str
    shape: str
    solid: bool
    breakable: bool
    replaceable: bool
    """Whether a block may be put in its place: true of air, liquids and plants."""
    light: int
    sound: str
    states: Mapping[str, tuple[str, ...]] = field(default_factory=dict, compare=False)
    """The values of each of its properties, the default first."""


class Blocks:
    """The kinds of block. Iterating gives their full names."""

    def __init__(
        self, ids: BlockIds, textures: BlockTextures, behaviours: BlockBehaviours, ownership: Ownership
    ) -> None:
        self._ids = ids
        self._textures = textures
        self._behaviours = behaviours
        self._ownership = ownership
        self._info_cache: dict[str, tuple[BlockType, BlockInfo]] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(list(self._ids))

    def __contains__(self, name: str) -> bool:
        try:
            return not self._ids.type(name).placeholder
        except BadValueError:
            return False

    def __getitem__(self, name: str) -> BlockInfo:
        kind = self._ids.type(name)
        cached, info = self._info_cache.get(kind.name, (None, None))
        if info is None or cached is not kind:
            states = MappingProxyType(kind.options)
            info = BlockInfo(
                kind.name, kind.shape, kind.solid, kind.breakable, kind.replaceable, kind.light, kind.sound, states
            )
            self._info_cache[kind.name] = kind, info
        return info

    def add(
        self,
        name: str,
        texture: Texture | Mapping[str, Texture] | None = None,
        *,
        shape: Shape | None = None,
        boxes: Sequence[Mapping[str, Any]] | None = None,
        draw: Literal["opaque", "cutout", "foliage", "blended"] | None = None,
        orientation: Literal["axis", "half", "facing", "front", "stairs", "mounted"] | None = None,
        light: int = 0,
        solid: bool | None = None,
        breakable: bool = True,
        sound: str | None = None,
        climbable: bool | None = None,
        category: str | None = None,
        states: Mapping[str, Sequence[str | int | bool]] | None = None,
        variants: Mapping[str, Mapping[str, Any]] | None = None,
        on_use: Behaviour | None = None,
        on_break: Behaviour | None = None,
        on_place: Behaviour | None = None,
        on_tick: Behaviour | None = None,
        on_change: Behaviour | None = None,
    ) -> str:
        """Defines a block, and returns its full name, `plugin:name`.

        A texture is a PNG in the plugin's folder (by default, the one named for the block), a built-in texture's
        name, a colour or an array. Each behaviour is a function of (world, position).
        """
        full = self._full_name(name)
        behaviours = _checked(on_use, on_break, on_place, on_tick, on_change)
        faces = BlockFaces(full, partial(asset_path, self._ownership))
        keys: dict[str, Any] = {"shape": shape, "orientation": orientation, "light": light, "sound": sound}
        try:
            if boxes is not None:
                keys["boxes"] = faces.boxes(boxes)
            if texture is not None or not boxes or not all("texture" in box for box in boxes):
                keys["texture"] = faces.faces(f"{full.rpartition(':')[2]}.png" if texture is None else texture)
            if variants is not None:
                keys["variants"] = faces.variants(variants)
        except BadValueError as error:
            raise BadValueError(f"Block {full!r}: {error}") from None
        keys |= {"solid": solid, "breakable": breakable, "draw": draw or faces.draw(shape)}
        keys |= {"climbable": climbable, "category": category, "states": states, "color": faces.color()}
        self._ids.define(block_type(full, {key: value for key, value in keys.items() if value is not None}))
        for key, pixels in faces.own.items():
            self._textures.put(key, pixels, faces.files.get(key))
        for hook, behaviour in behaviours.items():
            self._behaviours.add(full, hook, behaviour)
        return full

    def add_family(self, block: str, *shapes: Shape) -> list[str]:
        """Defines `BLOCK_slab` and so on, of a block's material, and returns their full names.

        With no shapes, those are slab, stairs, wall and fence.
        """
        material = self._ids.type(block)
        if material.shape != "cube" or material.placeholder:
            raise BadValueError(f"A family is made of a cube that is defined, which {material.name!r} is not.")
        short, keys = material.name.rpartition(":")[2], material_keys(material)
        if material.key != self._full_name(short):
            del keys["category"]  # So that it is found under the plugin that has made it.
        family = [
            block_type(self._full_name(f"{short}_{shape}"), keys | {"shape": shape}) for shape in shapes or _FAMILY
        ]
        for member in family:
            self._ids.define(member)
        return [member.name for member in family]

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
        """Adds behaviours to an existing block. Its earlier ones still run, first."""
        key = self._ids.type(name).key
        for hook, behaviour in _checked(on_use, on_break, on_place, on_tick, on_change).items():
            self._behaviours.add(key, hook, behaviour)

    def _full_name(self, name: str) -> str:
        owner = self._ownership.owner
        short = name.removeprefix(f"{owner}:") if isinstance(name, str) else ""
        if not _NAME.fullmatch(short):
            raise BadValueError(f"A block's name is made of letters, digits, _ and -, not {name!r}.")
        return short if owner.startswith(BUILT_IN) else f"{owner}:{short}"


def _checked(*given: Behaviour | None) -> dict[BlockHook, Behaviour]:
    hooks: tuple[BlockHook, ...] = ("on_use", "on_break", "on_place", "on_tick", "on_change")
    found = {hook: behaviour for hook, behaviour in zip(hooks, given, strict=True) if behaviour is not None}
    for hook, behaviour in found.items():
        check_behaviour(hook, behaviour)
    return found
