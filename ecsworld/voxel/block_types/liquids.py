"""The height of a liquid's surface. meshing/liquid_faces.py follows the same rule, so physics matches the picture."""

from collections.abc import Callable

from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.layout import SIZE

LIQUID_HEIGHT = 14
"""Sixteenths of a block that a source fills when there is none of its liquid above it."""


def burns(state: BlockState) -> bool:
    """Whether it is lava, or any other liquid that cannot be seen through."""
    return state.type.shape == "liquid" and state.type.draw != "blended"


def own_height(state: BlockState) -> int:
    """In sixteenths. The levels are evenly spaced, so that a spreading liquid is one straight slope."""
    if not state.type.liquid:
        return 0
    level = "source" if state.type.submerged else state.properties["level"]
    return 2 * int(level) - 1 if level.isdigit() else LIQUID_HEIGHT


def surface_height(state_at: Callable[[int, int, int], BlockState], x: float, z: float) -> float:
    """How much of its block a liquid fills, at x and z within it. state_at takes offsets from that block.

    Each corner is as high as the highest of the blocks that meet there, so neighbours agree and leave no seam.
    """
    kind = state_at(0, 0, 0).type.liquid

    def height(dx: int, dz: int) -> int:
        state = state_at(dx, 0, dz)
        if state.type.liquid != kind:
            return 0
        return SIZE if state_at(dx, 1, dz).type.liquid == kind else own_height(state)

    own = height(0, 0)
    if own == SIZE:
        return 1.0
    total = 0.0
    for dx, weight_x in ((-1, 1 - x), (1, x)):
        for dz, weight_z in ((-1, 1 - z), (1, z)):
            beside = max(height(dx, 0), height(0, dz))
            total += max(own, beside, beside and height(dx, dz)) * weight_x * weight_z
    return round(total / SIZE, 9)
