"""Paints items' icons, for Slots and Images."""

import math

import numpy as np
from PIL import Image

from ecsworld.ecs.world import World
from ecsworld.items.api import Items
from ecsworld.maths import Array
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.font import LINE_HEIGHT
from ecsworld.widgets.block_icons import ICON_SIZE, BlockIcons

_MAX_PIXELS = 512
_MISSING = (0.72, 0.3, 0.72, 0.55)


def paint_item(world: World, canvas: Canvas, x: float, y: float, name: str, side: int = ICON_SIZE) -> None:
    """An item whose plugin is missing is a question mark."""
    items = world.resource(Items)
    if name not in items:
        canvas.panel(x + side // 8, y + side // 8, side - side // 8 * 2, side - side // 8 * 2, _MISSING)
        canvas.text(x + (side + 1) / 2, y + (side - LINE_HEIGHT) // 2, "?", align=0.5)
    elif isinstance(picture := items.picture(name), str):
        world.resource(BlockIcons).paint(canvas, x, y, picture, side)
    else:
        room, texels = side * canvas.unit, max(picture.shape[:2])
        # Pixel art is blurred by a zoom between 1 and 2.
        size = texels if texels < room < 2 * texels else room
        inset, shown, size = (room - size) // 2 / canvas.unit, size / canvas.unit, min(size, _MAX_PIXELS)
        key = "item", name, size
        canvas.image(x + inset, y + inset, shown, shown, key, lambda: _fitted(picture, size), version=items.version)


def _fitted(pixels: Array, size: int) -> Array:
    """In the middle of a square, with hard edges at any zoom."""
    picture, side = Image.fromarray(pixels), max(pixels.shape[:2])
    square = Image.new("RGBA", (side, side))
    square.paste(picture, ((side - picture.width) // 2, (side - picture.height) // 2))
    large = side * math.ceil(size / side) * (4 if size % side and side <= 64 else 1)
    square = square.resize((large, large), Image.Resampling.NEAREST)
    return np.asarray(square.resize((size, size), Image.Resampling.BOX))
