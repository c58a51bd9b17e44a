"""The triangles of the first-person hand, and of what is in it. The origin is the middle of the fist."""

from collections.abc import Mapping

import numpy as np

from ecsworld.avatar.item_mesh import CORNERS, FLAT_VERTICES, block_triangles, icon_triangles, quad, turned
from ecsworld.colors import linear, to_color
from ecsworld.maths import Array, Vec3, from_degrees, linear_part
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.layout import NORMALS, RIGHTS, UP, UPS

BLOCK_SIZE, LARGEST_SIZE = 0.24, 0.36
"""The edge of a cube in the hand. A slim block, such as a torch, is enlarged, and a door or a bed is shrunk."""
_ARM = (
    ("#f0b88e", (-0.062, -0.058, -0.07), (0.062, 0.058, 0.075)),
    ("#f0b88e", (-0.092, -0.005, -0.045), (-0.062, 0.045, 0.04)),
    ("#745139", (-0.068, -0.064, 0.075), (0.068, 0.064, 0.21)),
    ("#e6dcc3", (-0.078, -0.074, 0.21), (0.078, 0.074, 0.26)),
    ("#3f6fb0", (-0.072, -0.068, 0.26), (0.072, 0.068, 1.0)),
)
"""The colour and corners of the fist, thumb, bracer, cuff and sleeve, like the built-in hero's."""
_ARM_TURN = linear_part(from_degrees(28, 24, 0), Vec3(1))
_BLOCK_TURN = linear_part(from_degrees(10, 0, 0) * from_degrees(0, -62, 0), Vec3(1))
_PALM = np.array([-0.02, 0.04, -0.04])
_LEAST_HEIGHT = 0.075
_TOOL_TURN = linear_part(from_degrees(-12, 0, 0) * from_degrees(0, 0, 6) * from_degrees(0, -46, 0), Vec3(0.46))
_ICON_TURN = linear_part(from_degrees(0, -36, 0), Vec3(0.3))
_GRIP = 0.33
"""From the middle of a tool's icon to where it is held, both across and down."""


def arm_vertices() -> Array:
    quads = []
    for color, low, high in _ARM:
        middle, size = np.add(low, high) / 2, np.subtract(high, low)
        for normal, right, up in zip(NORMALS[:6], RIGHTS, UPS, strict=False):
            corners = middle + ((CORNERS - 0.5) @ (right, up) + np.divide(normal, 2)) * size
            tint = *linear(to_color(color)), 0
            quads.append(quad(corners @ _ARM_TURN.T, _ARM_TURN @ normal, np.full((6, 3), -1), tint))
    return np.concatenate(quads)


def block_vertices(state: BlockState, layers: Mapping[str, int]) -> Array:
    """It rests on the fist, whatever part of its cell it fills."""
    is_plant = state.type.shape == "plant"
    vertices = block_triangles(state, layers)
    low, high = vertices[:, :3].min(axis=0), vertices[:, :3].max(axis=0)
    width, length = min((high - low)[::2].max(), 1), (high - low).max()
    size = LARGEST_SIZE if is_plant else min(BLOCK_SIZE / width, LARGEST_SIZE / max(length, 1))
    turn = np.identity(3) if is_plant else _BLOCK_TURN
    # The fist sinks into what it holds, and would come through a carpet.
    foot = (low[0] + high[0]) / 2, min(low[1], high[1] - _LEAST_HEIGHT / size), (low[2] + high[2]) / 2
    vertices[:, :3] = (vertices[:, :3] - foot) * size @ turn.T + _PALM
    # A plant is lit as the ground is.
    vertices[:, 3:6] = NORMALS[UP] if is_plant else vertices[:, 3:6] @ turn.T
    return vertices


def icon_vertices(icon: Array, has_handle: bool) -> Array:
    """A tool's handle goes through the fist, and anything else rests on it."""
    vertices = icon_triangles(icon, 0)
    if has_handle:
        vertices = turned(gripped(vertices), _TOOL_TURN)
    else:
        vertices[:, 1] -= vertices[FLAT_VERTICES:, 1].min(initial=0)
        vertices = turned(vertices, _ICON_TURN)
        vertices[:, :3] += _PALM
    # It is lit partly as the ground is, or it would be dull whenever the sun is ahead.
    vertices[:, 4] += 1.2 * np.linalg.norm(vertices[:, 3:6], axis=1)
    return vertices


def gripped(icon: Array) -> Array:
    """An icon's triangles, with the handle on its diagonal turned to point up from the origin."""
    vertices = icon.copy()
    vertices[:, :2] += _GRIP
    return turned(vertices, linear_part(from_degrees(0, 0, 45), Vec3(1)))
