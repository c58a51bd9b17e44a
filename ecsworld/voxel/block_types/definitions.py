"""`BlockType`, and its validation from the keys given to `Blocks.add` or written in a TOML block table."""

import functools
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any, NamedTuple

from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.voxel.block_types.boxes import OWN_TEXTURES, Box
from ecsworld.voxel.block_types.shapes import ORIENTATIONS, SHAPES, Options
from ecsworld.voxel.block_types.state_text import parse_properties, value_text
from ecsworld.voxel.layout import MAX_BLOCK_FACES, MAX_LIGHT, SIZE

DRAWS = ("opaque", "cutout", "foliage", "blended")
SOUNDS = ("stone", "wood", "grass", "gravel", "sand", "glass", "snow", "cloth", "water")
MAX_STATES = 1024
"""Of one block."""
YIELDING = "ecsworld:"
"""The start of the key of a built-in block whose plain name a user's block may take."""
FACE_NAMES = ("west", "east", "bottom", "top", "north", "south")
_FALLBACKS = ("side", "side", "top", "top", "side", "side")
_KEYS = (
    *("texture", "shape", "draw", "orientation", "light", "solid", "breakable", "tree", "drapes", "grounded"),
    *("boxes", "wall_boxes", "sound", "climbable", "category", "states", "variants", "color"),
    "submerged",
)
_WORD = re.compile(r"[\w-]+")


class Variant(NamedTuple):
    """What some of a block's states have in place of its own fields."""

    when: tuple[tuple[str, str], ...]
    fields: tuple[tuple[str, Any], ...]


@dataclass(frozen=True)
class BlockType:
    key: str
    """What saves and behaviours know it by, whatever else is defined."""
    name: str
    """What users know it by. That is its key, but for a yielding built-in whose plain name is free."""
    shape: str
    textures: tuple[str, ...] = ()
    """By face."""
    draw: str = "opaque"
    orientation: str = "none"
    light: int = 0
    solid: bool = False
    breakable: bool = False
    tree: bool = False
    """Part of a tree: it does not count as ground, so things are placed beneath it."""
    drapes: bool = False
    """On a slope of its own kind, its top texture runs down its sides."""
    grounded: bool = False
    """Like a plant, it needs a block under it."""
    submerged: bool = False
    """A plant whose cell is also a source of water."""
    boxes: tuple[Box, ...] = ()
    wall_boxes: tuple[Box, ...] = ()
    """Without either, its shape gives them."""
    sound: str = "stone"
    climbable: bool = False
    category: str = ""
    """Its tab in the palette."""
    own_states: tuple[tuple[str, tuple[str, ...]], ...] = ()
    variants: tuple[Variant, ...] = ()
    color: str = ""
    """The mean of a plugin's textures, such as "#ffd9a0", for files that cannot hold those."""
    placeholder: bool = False
    """Whether it is shown in place of a block whose plugin is missing."""

    @functools.cached_property
    def options(self) -> Options:
        return {**ORIENTATIONS[self.orientation], **SHAPES[self.shape].options, **dict(self.own_states)}

    @property
    def replaceable(self) -> bool:
        return SHAPES[self.shape].replaceable

    @functools.cached_property
    def liquid(self) -> str:
        """The key of the liquid that is in its cell, or ""."""
        return self.key if self.shape == "liquid" else "water" if self.submerged else ""

    @property
    def is_dry_space(self) -> bool:
        return self.shape in ("empty", "plant") and not self.submerged

    def respelled(self, properties: Mapping[str, str]) -> dict[str, str]:
        """Minecraft calls a slab's half its type."""
        renamed = {"type": "half"} if self.shape == "slab" and "type" not in self.options else {}
        return {renamed.get(key, key): value for key, value in properties.items()}

    def check(self, properties: Mapping[str, str]) -> None:
        _check_properties(self.name, self.options, properties)


AIR_TYPE = BlockType("air", "air", "empty", draw="cutout")


def block_type(key: str, keys: dict[str, Any]) -> BlockType:
    name = key.removeprefix(YIELDING)
    try:
        return _block_type(key, name, keys)
    except BadValueError as error:
        raise BadValueError(f"Block {name!r}: {error}") from None


def material_keys(block: BlockType) -> dict[str, Any]:
    """The keys that make another shape of the same material."""
    texture = dict(zip(FACE_NAMES, block.textures, strict=True))
    draw = "cutout" if block.draw == "foliage" else block.draw
    same = {key: getattr(block, key) for key in ("light", "sound", "breakable", "category", "color")}
    return {"texture": texture, "draw": draw, **same}


def _block_type(key: str, name: str, keys: dict[str, Any]) -> BlockType:
    _check_keys(keys, _KEYS)
    shape = _choice(keys, "shape", tuple(SHAPES), "boxes" if "boxes" in keys else "cube")
    defaults, orientation = SHAPES[shape], _choice(keys, "orientation", tuple(ORIENTATIONS), "none")
    if orientation != "none" and not defaults.can_rotate:
        turns = " It turns by itself." if {"facing", "half"} & defaults.options.keys() else ""
        raise BadValueError(f"a {shape} has no orientation.{turns}")
    if "boxes" in keys and shape != "boxes":
        raise BadValueError(f"boxes give it its shape, so it cannot also be a {shape}.")
    if keys.get("submerged") and shape != "plant":
        raise BadValueError(f"only a plant can be submerged, not a {shape}.")
    built_in = {**ORIENTATIONS[orientation], **defaults.options}
    own_states = _own_states(keys.get("states", {}), built_in, shape)
    look = {"texture": name, "light": 0, "solid": defaults.solid} | {k: keys[k] for k in _LOOK if k in keys}
    return BlockType(
        key=key,
        name=name,
        shape=shape,
        draw=_choice(keys, "draw", DRAWS, defaults.draw),
        orientation=orientation,
        breakable=bool(keys.get("breakable", True)),
        tree=bool(keys.get("tree", False)),
        drapes=bool(keys.get("drapes", False)) and shape == "cube",
        grounded=bool(keys.get("grounded", False)),
        submerged=bool(keys.get("submerged", False)),
        wall_boxes=_boxes(keys["wall_boxes"]) if "wall_boxes" in keys else (),
        sound=_choice(keys, "sound", SOUNDS, defaults.sound),
        climbable=bool(keys.get("climbable", defaults.climbable)),
        category=str(keys.get("category", "")),
        color=keys.get("color", ""),
        own_states=tuple(own_states.items()),
        variants=_variants(keys.get("variants", {}), name, {**built_in, **own_states}, shape),
        **_look(look, shape),
    )


_LOOK = ("texture", "boxes", "light", "solid")
"""The keys that may differ by state."""


def _look(keys: Mapping[str, Any], shape: str) -> dict[str, Any]:
    """The fields of a BlockType for those of the keys that are there."""
    fields: dict[str, Any] = {}
    if "light" in keys:
        if keys["light"] not in range(MAX_LIGHT + 1):
            raise BadValueError(f"light must be a whole number from 0 to {MAX_LIGHT}, not {keys['light']!r}.")
        fields["light"] = int(keys["light"])
    if "solid" in keys:
        fields["solid"] = bool(keys["solid"])
    if "boxes" in keys:
        if shape != "boxes":
            raise BadValueError("a variant has boxes only if the block itself does.")
        fields["boxes"] = _boxes(keys["boxes"])
    if (texture := keys.get("texture")) is not None:
        if SHAPES[shape].has_parts and texture and not isinstance(texture, str):
            texture = dict.fromkeys(("top", "side"), texture.get("bottom", next(iter(texture.values())))) | texture
        fields["textures"] = _textures(texture)
    return fields


def _own_states(given: object, built_in: Options, shape: str) -> dict[str, tuple[str, ...]]:
    if not isinstance(given, Mapping):
        raise BadValueError(f'states is a dict such as {{"lit": (False, True)}}, not {given!r}.')
    if given and shape == "liquid":
        raise BadValueError("a liquid has no states but its level.")
    states: dict[str, tuple[str, ...]] = {}
    count = math.prod(map(len, built_in.values()))
    for written, values in given.items():
        if (key := value_text(written)) in built_in or key in states:
            raise BadValueError(f"it has a state called {key!r} already.")
        if isinstance(values, str) or not isinstance(values, Sequence) or not values:
            raise BadValueError(f"the state {key!r} needs a list of its values, the default first, not {values!r}.")
        if (count := count * len(values)) > MAX_STATES:
            raise BadValueError(f"its states have over {MAX_STATES:,} combinations, which is the most.")
        states[key] = texts = tuple(map(value_text, values))
        if bad := [text for text in (key, *texts) if not _WORD.fullmatch(text)]:
            raise BadValueError(f"a state and its values are made of letters, digits, _ and -, not {bad[0]!r}.")
        if len(set(texts)) < len(texts):
            raise BadValueError(f"the state {key!r} has a value twice: {', '.join(texts)}.")
    return states


def _variants(given: Mapping[str, Mapping[str, Any]], name: str, options: Options, shape: str) -> tuple[Variant, ...]:
    variants = []
    for condition, keys in given.items():
        _check_properties(name, options, when := parse_properties(str(condition)))
        _check_keys(keys, _LOOK)
        variants.append(Variant(tuple(when.items()), tuple(_look(keys, shape).items())))
    return tuple(variants)


def _check_properties(name: str, options: Options, properties: Mapping[str, str]) -> None:
    for key, value in properties.items():
        if key not in options:
            has = f" It has: {', '.join(options)}." if options else " It has none."
            raise BadValueError(f"{name!r} has no state called {key!r}.{did_you_mean(key, options) or has}")
        if value not in options[key]:
            raise BadValueError(f"The {key} of {name!r} is one of {', '.join(options[key])}, not {value!r}.")


def _boxes(entries: list[dict[str, Any]]) -> tuple[Box, ...]:
    if not 0 < len(entries) * 6 <= MAX_BLOCK_FACES:
        raise BadValueError(f"a block has 1 to {MAX_BLOCK_FACES // 6} boxes, not {len(entries)}.")
    boxes = []
    for entry in entries:
        _check_keys(entry, ["from", "to", "texture", "glow"])
        low, high = (tuple(end) if isinstance(end, Iterable) else () for end in map(entry.get, ("from", "to")))
        whole_numbers = len(low) == len(high) == 3 and all(isinstance(n, Integral) for n in low + high)
        if not (whole_numbers and all(0 <= a < b <= SIZE for a, b in zip(low, high, strict=True))):
            raise BadValueError(f"a box goes up from three whole numbers to three, within 0..16: {entry}.")
        x0, y0, z0, x1, y1, z1 = map(int, low + high)
        textures = _textures(entry["texture"]) if "texture" in entry else OWN_TEXTURES
        boxes.append(Box((x0, y0, z0), (x1, y1, z1), textures, bool(entry["glow"]) if "glow" in entry else None))
    return tuple(boxes)


def _textures(given: str | dict[str, str]) -> tuple[str, ...]:
    if isinstance(given, str):
        return (given,) * 6
    _check_keys(given, [*FACE_NAMES, "side"])
    for keys in map(dict.fromkeys, zip(FACE_NAMES, _FALLBACKS, strict=True)):
        if not keys.keys() & given.keys():
            raise BadValueError(f"texture needs {' or '.join(keys)}.")
    return tuple(given.get(face) or given[other] for face, other in zip(FACE_NAMES, _FALLBACKS, strict=True))


def _check_keys(keys: Mapping[str, Any], known: Sequence[str]) -> None:
    for key in keys:
        if key not in known:
            raise BadValueError(f"unknown key {key!r}.{did_you_mean(str(key), known)}")


def _choice(keys: dict[str, Any], key: str, choices: tuple[str, ...], default: str) -> str:
    value = str(keys.get(key, default))
    if value not in choices:
        raise BadValueError(f"{key} must be one of {', '.join(choices)}, not {value!r}.")
    return value
