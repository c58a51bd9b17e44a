"""The surface of a cube of blocks, as triangles.

Boxes side by side would trip whatever slides over their seams, and Rapier's voxel shape has no slabs and panics under a
ball. In a mesh, Rapier tells a flat seam from a real edge, provided that the triangles meet corner to corner. So the
cube is cut along every plane where anything changes, and each face of that grid is one quad. Flat ground is one quad.
"""

from collections.abc import Sequence

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.block_types.geometry import Bounds
from ecsworld.voxel.block_types.liquids import own_height
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.layout import SIZE
from ecsworld.voxel.solidity import visible_boxes

SOLID = 255
"""In BlockShapes.fills, a whole cube."""
_CUBE = ((0, 0, 0, 1, 1, 1),)
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


class BlockShapes:
    """By block id. One more id, unloaded, is a whole cube."""

    def __init__(self, states: Sequence[BlockState]) -> None:
        self.boxes: list[tuple[Bounds, ...]] = [*(tuple(map(tuple, visible_boxes(state))) for state in states), _CUBE]
        self.unloaded = len(states)
        self.is_cube = np.array([boxes == _CUBE for boxes in self.boxes])
        self.is_partial = np.array([bool(boxes) for boxes in self.boxes]) & ~self.is_cube
        self.fills = np.where(self.is_cube, SOLID, [*map(own_height, states), 0]).astype(np.uint8)
        """SOLID, or the sixteenths of its block that a liquid fills."""


def fills_of(ids: Array, shapes: BlockShapes) -> Array:
    """BlockShapes.fills for the blocks inside the border. A liquid under more liquid fills its block."""
    fills = shapes.fills[ids[1:-1, 1:, 1:-1]]
    liquid = (fills > 0) & (fills != SOLID)
    return np.where(liquid[:, :-1] & liquid[:, 1:], np.uint8(SIZE), fills[:, :-1])


def surface_of(ids: Array, shapes: BlockShapes) -> Array:
    """The quads, as (n, 4, 3) from the cube's corner. ids is indexed [x, y, z], and has a border of one block."""
    solid, planes = _occupancy(ids, shapes)
    if solid.all() or not solid.any():
        return np.zeros((0, 4, 3), np.float32)
    for axis in range(3):
        layers = np.moveaxis(solid, axis, 0)
        # The border is reduced to the layer that touches the cube, and is never merged with it.
        starts = np.append(True, (layers[1:] != layers[:-1]).any(axis=(1, 2)))
        first, last = np.searchsorted(planes[axis], (0, len(ids) - 2))
        starts[: first - 1], starts[first - 1 : first + 1], starts[last], starts[last + 1 :] = False, True, True, False
        solid, planes[axis] = solid.compress(starts, axis), planes[axis][:-1][starts][1:]
    quads, inner = [], solid[1:-1, 1:-1, 1:-1]
    for axis in range(3):
        for side in (0, 1):
            beside = [slice(1, -1)] * 3
            beside[axis] = slice(2, None) if side else slice(-2)
            corners = np.full((4, 3), side)
            corners[:, [(axis + 1) % 3, (axis + 2) % 3]] = _SQUARE if side else _SQUARE[::-1]
            quads.append(np.argwhere(inner & ~solid[tuple(beside)])[:, None] + corners)
    steps = np.concatenate(quads)
    return np.stack([planes[axis][steps[..., axis]] for axis in range(3)], axis=-1).astype(np.float32)


def triangles_of(quads: Array) -> Array:
    return (np.arange(len(quads))[:, None] * 4 + (0, 1, 2, 0, 2, 3)).reshape(-1, 3).astype(np.uint32)


def _occupancy(ids: Array, shapes: BlockShapes) -> tuple[Array, list[Array]]:
    """Which cells of a grid are solid, and the planes between them on each axis."""
    whole, solid = np.arange(-1.0, len(ids)), shapes.is_cube[ids]
    cells = np.argwhere(shapes.is_partial[ids]).tolist()
    if not cells:
        return solid, [whole] * 3
    boxes = np.array([np.add(box, cell * 2) - 1 for cell in cells for box in shapes.boxes[ids[tuple(cell)]]])
    planes = [np.union1d(whole, boxes[:, axis::3].clip(-1, whole[-1])) for axis in range(3)]
    solid = solid[np.ix_(*(np.floor(each[:-1]).astype(int) + 1 for each in planes))]
    spans = np.hstack([np.searchsorted(planes[axis], boxes[:, axis::3]) for axis in range(3)])
    for x0, x1, y0, y1, z0, z1 in spans.tolist():
        solid[x0:x1, y0:y1, z0:z1] = True
    return solid, planes
