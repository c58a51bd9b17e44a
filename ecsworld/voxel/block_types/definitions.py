"""`BlockType`, and its validation from the keys given to `Blocks.add` or written in a TOML block table."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, fields
from numbers import Integral
from pathlib import Path
from typing import Any

from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.maths import Cell
from ecsworld.voxel.block_types.shapes import SHAPES
from ecsworld.voxel.layout import MAX_BLOCK_FACES, MAX_LIGHT, SIZE

DRAWS = ("opaque", "cutout", "foliage", "blended")
SOUNDS = ("stone", "wood", "grass", "gravel", "sand", "glass", "snow", "cloth", "water")
COMPASS = ("north", "east", "south", "west")
ORIENTATIONS: dict[str, dict[str, tuple[str, ...]]] = {
    "none": {},
    "axis": {"axis": ("y", "x", "z")},
    "half": {"half": ("bottom", "top")},
    "facing": {"facing": COMPASS},
    "stairs": {"facing": COMPASS, "half": ("bottom", "top")},
    "mounted": {"facing": ("up", *COMPASS)},
}
"""The properties that each orientation gives a block. The first value of each is its default."""
LEVELS = {"level": ("source", *"7654321", "falling")}
"""The property that a liquid has."""
_FACE_KEYS = (("west", "side"), ("east", "side"), ("bottom", "top"), ("top",), ("north", "side"), ("south", "side"))


@dataclass(frozen=True, slots=True)
class Box:
    low: Cell
    high: Cell
    """In sixteenths of a block."""
    textures: tuple[str, ...]
    """By face."""
    glow: bool


@dataclass(frozen=True, slots=True)
class BlockType:
    name: str
    shape: str
    draw: str
    orientation: str
    light: int
    solid: bool
    breakable: bool
    tree: bool
    """Part of a tree: it does not count as ground, so things are placed beneath it."""
    drapes: bool
    """On a slope of its own kind, its top texture runs down its sides."""
    grounded: bool
    """Like a plant, it needs a block under it."""
    boxes: tuple[Box, ...]
    wall_boxes: tuple[Box, ...]
    sound: str = "stone"
    climbable: bool = False
    category: str = ""
    """Its tab in the palette."""
    placeholder: bool = False
    """Whether it is shown in place of a block whose plugin is missing."""

    @property
    def options(self) -> dict[str, tuple[str, ...]]:
        """The values of each of its properties, the default first."""
        return LEVELS if self.shape == "liquid" else ORIENTATIONS[self.orientation]

    @property
    def replaceable(self) -> bool:
        return SHAPES[self.shape].replaceable


AIR_TYPE = BlockType("air", "empty", "cutout", "none", 0, False, False, False, False, False, (), ())


def read_block_table(path: Path) -> list[BlockType]:
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        return [block_type(name, keys) for name, keys in table.items()]
    except (tomllib.TOMLDecodeError, BadValueError) as error:
        raise BadValueError(f"{path}: {error}") from error


def block_type(name: str, keys: dict[str, Any]) -> BlockType:
    try:
        return _block_type(name, keys)
    except BadValueError as error:
        raise BadValueError(f"Block {name!r}: {error}") from None


def _block_type(name: str, keys: dict[str, Any]) -> BlockType:
    _check_keys(keys, ["texture", *(field.name for field in fields(BlockType)[1:-1])])
    shape = _choice(keys, "shape", tuple(SHAPES), "boxes" if "boxes" in keys else "cube")
    defaults = SHAPES[shape]
    if "boxes" in keys and shape != "boxes":
        raise BadValueError(f"boxes give it its shape, so it cannot also be a {shape}.")
    if keys.get("orientation", "none") != "none" and not defaults.can_rotate:
        raise BadValueError(f"a {shape} has no orientation.")
    light = keys.get("light", 0)
    if light not in range(MAX_LIGHT + 1):
        raise BadValueError(f"light must be a whole number from 0 to {MAX_LIGHT}, not {light!r}.")
    texture = keys.get("texture", name)
    default_boxes = [{"from": low, "to": high} for low, high in defaults.boxes]
    boxes = _boxes(keys.get("boxes", default_boxes), texture, light > 0)
    return BlockType(
        name=name,
        shape=shape,
        draw=_choice(keys, "draw", DRAWS, defaults.draw),
        orientation=_choice(keys, "orientation", tuple(ORIENTATIONS), "none"),
        light=int(light),
        solid=bool(keys.get("solid", defaults.solid)),
        breakable=bool(keys.get("breakable", True)),
        tree=bool(keys.get("tree", False)),
        drapes=bool(keys.get("drapes", False)) and shape == "cube",
        grounded=bool(keys.get("grounded", False)),
        boxes=boxes,
        wall_boxes=_boxes(keys["wall_boxes"], texture, light > 0) if "wall_boxes" in keys else boxes,
        sound=_choice(keys, "sound", SOUNDS, defaults.sound),
    )


def _boxes(entries: list[dict[str, Any]], texture: Any, glow: bool) -> tuple[Box, ...]:
    if not 0 < len(entries) * 6 <= MAX_BLOCK_FACES:
        raise BadValueError(f"a block has 1 to {MAX_BLOCK_FACES // 6} boxes, not {len(entries)}.")
    boxes = []
    for entry in entries:
        _check_keys(entry, ["from", "to", "texture", "glow"])
        low, high = (tuple(end) if isinstance(end, Iterable) else () for end in map(entry.get, ("from", "to")))
        whole_numbers = len(low) == len(high) == 3 and all(isinstance(n, Integral) for n in low + high)
        if not (whole_numbers and all(0 <= a < b <= SIZE for a, b in zip(low, high, strict=True))):
            raise BadValueError(f"a box goes up from three whole numbers to three, within 0..16: {entry}.")
        boxes.append(Box(low, high, _textures(entry.get("texture", texture)), entry.get("glow", glow)))
    return tuple(boxes)


def _textures(given: str | dict[str, str]) -> tuple[str, ...]:
    if isinstance(given, str):
        return (given,) * 6
    _check_keys(given, [key for keys in _FACE_KEYS for key in keys])
    textures = []
    for keys in _FACE_KEYS:
        found = [given[key] for key in keys if key in given]
        if not found:
            raise BadValueError(f"texture needs {' or '.join(keys)}.")
        textures.append(found[0])
    return tuple(textures)


def _check_keys(keys: dict[str, Any], known: list[str]) -> None:
    for key in keys:
        if key not in known:
            raise BadValueError(f"unknown key {key!r}.{did_you_mean(str(key), known)}")


def _choice(keys: dict[str, Any], key: str, choices: tuple[str, ...], default: str) -> str:
    value = str(keys.get(key, default))
    if value not in choices:
        raise BadValueError(f"{key} must be one of {', '.join(choices)}, not {value!r}.")
    return value
