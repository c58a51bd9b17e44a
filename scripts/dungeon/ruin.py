"""The way in, as blocks: a ruined gatehouse over a stair that goes down to the north."""

import numpy as np
from demo.surfaces import chance

from ecsworld import Region

DEPTH = 12
"""From the ground to the dungeon's floor."""
LANDING = 3
GATE = LANDING + DEPTH + 1
"""The z of the front wall."""
FRONT = 2, 3, 6, 7, 8, 9, 9, 8, 6, 5, 2, 1
WEST = 0, 0, 0, 1, 2, 4, 5, 5, 3, 2, 2, 3, 5, 5, 6, 6
EAST = 0, 0, 1, 1, 3, 3, 2, 1, 1, 2, 4, 4, 3, 4, 5, 5
"""What is left of each wall's height."""
LITTER = {
    "oak_leaves": ((-4, 6, 0), (-4, 5, 1), (-5, 3, 0), (-4, 4, 1), (-3, 7, 0), (-4, 5, -1), (4, 0, 1), (3, 0, 1)),
    "mossy_cobblestone_slab": ((-5, 0, 2), (4, 0, -4), (-5, 0, -7)),
    "fern": ((-4, 0, 1), (4, 0, 2), (-6, 0, 1), (3, 0, -2), (5, 0, -1)),
}
"""Their z counts from the front wall."""


def ruin() -> Region:
    """Its corner puts x = 0 in the middle of the stair, y = 0 on the ground and z = 0 at the dungeon's door."""
    region = Region((12, DEPTH + 11, GATE + 3), "air", corner=(-6, -DEPTH - 1, 0))
    x, y, z = region.x, region.y, region.z
    out = np.where(x < 0, -1 - x, x)

    def put(at_x: int, at_y: int, at_z: int, block: str) -> None:
        region[(x == at_x) & (y == at_y) & (z == at_z)] = block

    # An empty cell of a structure clears the land, so the ground around the stair is a part of it.
    region[y < -1] = "dirt"
    region[y == -1] = "grass"
    region[(y < 0) & (out <= 2)] = "stone_bricks"
    region[(z == GATE) & (y >= -1) & (y < np.reshape(FRONT, (-1, 1, 1)))] = "stone_bricks"
    for side, heights in ((-3, WEST), (2, EAST)):
        region[(x == side) & (y >= 0) & (y < np.reshape([*heights, 0, 0, 0], (1, 1, -1)))] = "stone_bricks"
    region[(z == GATE + 1) & (out == 2) & (y >= 0) & (y < 4)] = "stone_bricks"
    tread = np.clip(z - LANDING - DEPTH + 1, -DEPTH, 0)
    region[(out < 2) & (y >= tread) & (y < tread + 5)] = "air"
    _weather(region)
    region[(out < 2) & (y == tread - 1) & (z >= LANDING) & (z < GATE - 1)] = "stone_brick_stairs[facing=south]"
    for side, inward, outward in ((-1, "east", "west"), (1, "west", "east")):
        jamb, buttress = (1, 2) if side > 0 else (-2, -3)
        put(jamb, 4, GATE, "stone_bricks")
        put(jamb, 3, GATE, f"stone_brick_stairs[facing={outward},half=top]")
        put(jamb - side, 4, GATE, "stone_brick_slab[type=top]")
        put(jamb - side, 5, GATE, "chiseled_stone_bricks")
        put(buttress, 3, GATE + 1, "chiseled_stone_bricks")
        put(buttress, 4, GATE + 1, "stone_brick_stairs[facing=north]")
        put(buttress, 0, GATE + 2, "mossy_stone_brick_wall")
        put(buttress, 1, GATE + 2, "lantern")
        for down in (2 - DEPTH, -5):
            put(jamb, down, max(DEPTH + down - 1, 1), f"torch[facing={inward}]")
        put(buttress + side * 3, FRONT[buttress + side * 3 + 6], GATE, f"mossy_stone_brick_stairs[facing={inward}]")
    for block, places in LITTER.items():
        for at_x, at_y, ahead in places:
            put(at_x, at_y, GATE + ahead, block)
    return region


def _weather(region: Region) -> None:
    """Moss grows thickest near the ground."""
    for cell in np.argwhere(region.mask("stone_bricks")).tolist():
        luck, height = chance(*cell), cell[1] + region.corner[1]
        if luck < 0.6 - 0.06 * abs(height):
            region[tuple(cell)] = "mossy_cobblestone" if luck < 0.1 else "mossy_stone_bricks"
