"""Blocks: the public API for defining and looking up kinds of block."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from types import MappingProxyType
from typing import Any, Literal, TypeAlias

from ecsworld.blocks.behaviours import Behaviour, BlockBehaviours, BlockHook, check_behaviour
from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.textures import BlockTextures
from ecsworld.blocks.traits import BlockTraits, checked_traits, sound_for
from ecsworld.components.items import LootTable
from ecsworld.core.asset_paths import asset_path
from ecsworld.core.registry import short_name
from ecsworld.ecs.ownership import BUILT_IN, Ownership
from ecsworld.ecs.signatures import require_arguments
from ecsworld.errors import BadValueError
from ecsworld.voxel.block_types.definitions import BlockType, block_type, material_keys
from ecsworld.voxel.block_types.face_textures import BlockFaces, Texture

Shape: TypeAlias = Literal[
    "cube", "plant", "liquid", "slab", "stairs", "fence", "wall", "pane", "gate", "door", "trapdoor", "ladder",
    "carpet", "lantern", "sign", "bed",
]  # fmt: skip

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
    liquid: str = ""
    """The one that fills its cell: itself, or water for a sea plant."""
    groups: frozenset[str] = frozenset()
    hardness: float | None = None
    """Seconds to dig it by hand. None leaves that to the game."""
    tool_level: int = 0
    """The least level of tool that gets its drops."""
    drops: LootTable | None = field(default=None, compare=False)
    """None is the block itself."""


class Blocks:
    """The kinds of block. Iterating gives their full names."""

    def __init__(
        self,
        ids: BlockIds,
        textures: BlockTextures,
        behaviours: BlockBehaviours,
        traits: BlockTraits,
        ownership: Ownership,
    ) -> None:
        self._ids = ids
        self._textures = textures
        self._behaviours = behaviours
        self._traits = traits
        self._ownership = ownership
        self._info_cache: dict[str, tuple[BlockType, int, BlockInfo]] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(list(self._ids))

    def __contains__(self, name: str) -> bool:
        try:
            return not self._ids.type(name).placeholder
        except BadValueError:
            return False

    def __getitem__(self, name: str) -> BlockInfo:
        kind = self._ids.type(name)
        cached, version, info = self._info_cache.get(kind.name, (None, 0, None))
        if info is None or cached is not kind or version != self._traits.version:
            looks = kind.name, kind.shape, kind.solid, kind.breakable, kind.replaceable, kind.light, kind.sound
            info = BlockInfo(*looks, MappingProxyType(kind.options), kind.liquid, **self._traits.of(kind))
            self._info_cache[kind.name] = kind, self._traits.version, info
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
        groups: Iterable[str] = (),
        hardness: float | None = None,
        tool_level: int | None = None,
        drops: str | LootTable | None = None,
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
        keys: dict[str, Any] = {"shape": shape, "orientation": orientation, "light": light}
        try:
            traits = checked_traits(groups, hardness, tool_level, drops)
            if boxes is not None:
                keys["boxes"] = faces.boxes(boxes)
            if texture is not None or not boxes or not all("texture" in box for box in boxes):
                keys["texture"] = faces.faces(f"{full.rpartition(':')[2]}.png" if texture is None else texture)
            if variants is not None:
                keys["variants"] = faces.variants(variants)
        except BadValueError as error:
            raise BadValueError(f"Block {full!r}: {error}") from None
        keys["sound"] = sound_for(traits.get("groups", frozenset())) if sound is None else sound
        keys |= {"solid": solid, "breakable": breakable, "draw": draw or faces.draw(shape)}
        keys |= {"climbable": climbable, "category": category, "states": states, "color": faces.color()}
        self._ids.define(block_type(full, {key: value for key, value in keys.items() if value is not None}))
        self._traits.add(full, traits)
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
        groups: Iterable[str] = (),
        hardness: float | None = None,
        tool_level: int | None = None,
        drops: str | LootTable | None = None,
        can_use: Behaviour | None = None,
        on_use: Behaviour | None = None,
        on_break: Behaviour | None = None,
        on_place: Behaviour | None = None,
        on_tick: Behaviour | None = None,
        on_change: Behaviour | None = None,
    ) -> None:
        """Adds groups and behaviours to an existing block, or changes how it is dug. Its earlier ones still run, first.

        This on_use counts only where can_use(world, position) is true.
        """
        key = self._ids.type(name).key
        behaviours = _checked(on_use, on_break, on_place, on_tick, on_change)
        if can_use is not None:
            require_arguments(can_use, "can_use", "world", "position")
        self._traits.add(key, checked_traits(groups, hardness, tool_level, drops))
        for hook, behaviour in behaviours.items():
            self._behaviours.add(key, hook, behaviour, can_use if hook == "on_use" else None)

    def _full_name(self, name: str) -> str:
        owner = self._ownership.owner
        if (short := short_name(name, owner)) is None:
            raise BadValueError(f"A block's name is made of letters, digits, _ and -, not {name!r}.")
        return short if owner.startswith(BUILT_IN) else f"{owner}:{short}"


def _checked(*given: Behaviour | None) -> dict[BlockHook, Behaviour]:
    hooks: tuple[BlockHook, ...] = ("on_use", "on_break", "on_place", "on_tick", "on_change")
    found = {hook: behaviour for hook, behaviour in zip(hooks, given, strict=True) if behaviour is not None}
    for hook, behaviour in found.items():
        check_behaviour(hook, behaviour)
    return found
