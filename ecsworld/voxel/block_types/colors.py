"""Colour blocks. `color_ffd9a0` is an opaque cube of that sRGB colour, and needs no definition."""

import re
from dataclasses import replace

from ecsworld.voxel.block_types.definitions import YIELDING, BlockType, block_type
from ecsworld.voxel.block_types.states import BlockState, states_of

COLOR_KEY = f"{YIELDING}color_"
"""The start of a colour block's key."""
_NAME = re.compile(rf"(?:{YIELDING})?color_([0-9a-f]{{6}})")
(_CUBE,) = states_of(block_type(COLOR_KEY, {"texture": "#000000", "category": "Colours"}))


def color_in(name: str) -> str | None:
    """The colour in a colour block's name or key, such as "#ffd9a0". That is also the name of its texture."""
    found = _NAME.fullmatch(name.casefold())
    return found and f"#{found[1]}"


def color_name(color: str) -> str:
    return f"color_{color.removeprefix('#').casefold()}"


def color_state(color: str) -> BlockState:
    """It is copied from one cube, since an import makes hundreds."""
    name = color_name(color)
    block = replace(_CUBE.type, key=YIELDING + name, name=name, textures=(color,) * 6)
    return replace(_CUBE, type=block, faces=tuple(face._replace(texture=color) for face in _CUBE.faces))


def is_color(block: BlockType) -> bool:
    return block.key.startswith(COLOR_KEY) and not block.placeholder
