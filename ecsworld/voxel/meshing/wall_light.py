"""What walls add to a chunk's job: closed sides for the flood, and the light of the faces that they cut across."""

import zlib
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from ecsworld.jit import Scratch
from ecsworld.maths import Array
from ecsworld.voxel import layout
from ecsworld.voxel.layout import ALL_FACES, CORNER_BITS, GROUPS, HEIGHT, SIZE
from ecsworld.voxel.meshing.light import MAX_PASSAGES, PLANE, SIDES_BITS, SPAN
from ecsworld.voxel.walls.chunk_walls import ChunkWalls
from ecsworld.voxel.walls.layout import POINTS

WallsAround: TypeAlias = Sequence[ChunkWalls | None]

NO_WALLS = (None,) * 9
NO_QUADS = np.zeros((0, 4), np.uint32)

_NORMALS, _RIGHTS, _UPS = (np.array(axes) for axes in (layout.NORMALS, layout.RIGHTS, layout.UPS))
_SIDE = POINTS + 2
_v, _u = (np.indices((_SIDE, _SIDE)).reshape(2, -1, 1) - 0.5) / POINTS - 0.5
_FACE_POINTS = _RIGHTS[:, None] * _u + _UPS[:, None] * _v
"""For each direction, the points over a face and a border of one, from its middle. A wall may cross between the two."""
_CORNER_POINTS = [v * _SIDE + u for u, v in ((1, 1), (POINTS, 1), (POINTS, POINTS), (1, POINTS))]
_v, _u = np.indices((3, 3)).reshape(2, -1, 1) - 1
_FACE_CELLS = _RIGHTS[:, None] * _u + _UPS[:, None] * _v
_SIDES_AROUND = np.array([ALL_FACES & ~(3 << (face & ~1)) for face in range(6)])
_CORNER_SHIFTS = np.arange(4) * CORNER_BITS
_ONE_CORNER, _NOT_CORNERS = (1 << CORNER_BITS) - 1, 0xFF << 4 * CORNER_BITS
_CELL_SHIFTS = np.array([0, layout.Y_SHIFT, layout.Z_SHIFT])


def list_walls(around: WallsAround, work: Scratch) -> None:
    count, passages = 0, []
    for chunk, found in enumerate(around):
        if found is not None:
            walls = found.traced()
            closed = walls.closed[:, 1:-1, 1:-1]
            y, z, x = closed.nonzero()
            cells = (y + walls.bottom + 1) * PLANE + (z + chunk // 3 * SIZE) * SPAN + x + chunk % 3 * SIZE
            work["wall_sides"][count : count + len(cells)] = cells << SIDES_BITS | closed[y, z, x]
            count += len(cells)
            passages.append(walls.passages + np.array([chunk % 3 * SIZE, 1, chunk // 3 * SIZE], np.int32))
    work["wall_count"][0], work["passage_count"][0] = count, 0
    if count:
        ends = np.concatenate(passages)
        ends = ends[((ends[..., ::2] >= 0) & (ends[..., ::2] < SPAN)).all(axis=(1, 2))][:MAX_PASSAGES]
        work["passage_count"][0] = len(ends)
        work["passages"][: len(ends), :4] = ends[..., 0] + ends[..., 1] * PLANE + ends[..., 2] * SPAN
        work["passages"][: len(ends), 4] = np.abs(ends[:, 2] - ends[:, 3]).sum(axis=1)


def light_cut_faces(found: ChunkWalls | None, quads: Array, digests: list[int], work: Scratch) -> Array:
    """Gives each corner that a wall parts from its cell the light of its own side, from the flood that is in work.

    Returns the opaque quads that a wall crosses. Four corners cannot light those, so they are lit again by the pixel.
    """
    if found is None:
        return NO_QUADS
    walls, faces, rectangles = found.traced(), quads[:, 2] >> layout.FACE_SHIFT & 7, quads[:, 3]
    cells = (quads[:, :1] >> _CELL_SHIFTS) & (15, HEIGHT - 1, 15)
    lifts = 0.5 + 0.5 / POINTS - (rectangles >> layout.INSET_SHIFT & 15) / SIZE
    middles = cells + 0.5 + _NORMALS[faces] * lifts[:, None]
    fronts = np.floor(middles).astype(np.int64)
    chosen = np.flatnonzero((faces < layout.DIAGONAL_A) & (fronts[:, 1] >= walls.bottom))
    cells_around = walls.index(*np.moveaxis(fronts[chosen, None] + _FACE_CELLS[faces[chosen]], -1, 0))
    has_wall = walls.closed[walls.index(*fronts[chosen].T)] & _SIDES_AROUND[faces[chosen]] != 0
    is_near = has_wall | walls.brick_numbers[cells_around].any(axis=1)
    chosen, has_wall = chosen[is_near], has_wall[is_near]
    if not len(chosen):
        return NO_QUADS
    offsets = walls.owner_offsets(middles[chosen, None] + _FACE_POINTS[faces[chosen]])
    sections, groups = np.divmod(work["counts"].ravel().cumsum().searchsorted(chosen, "right"), GROUPS)
    is_crossed, is_opaque = has_wall | (offsets != offsets[:, :1]).any(axis=(1, 2)), groups < layout.GROUP_MASKED
    corners = offsets[:, _CORNER_POINTS]
    x, y, z = np.moveaxis(fronts[chosen, None] + corners, -1, 0)
    owners = (np.clip(y, 0, HEIGHT - 1) + 1) * PLANE + (z + SIZE) * SPAN + x + SIZE
    # Under a low floor, the owner is the ground itself.
    parted = corners.any(axis=-1) & (work["light_flags"][owners] & ALL_FACES != ALL_FACES)
    for word, flood in ((1, work["sky"]), (2, work["block_light"])):
        levels = np.where(parted, flood[owners] * 4, quads[chosen, word, None] >> _CORNER_SHIFTS & _ONE_CORNER)
        # Water and leaves are not lit by the pixel, and a corner inside a pier would darken the water around it.
        levels = np.where((levels == 0) & (is_crossed & ~is_opaque)[:, None], levels.max(axis=1)[:, None], levels)
        quads[chosen, word] = quads[chosen, word] & _NOT_CORNERS | (levels << _CORNER_SHIFTS).sum(axis=1)
    for section in np.unique(sections).tolist():
        digests[section] ^= zlib.crc32(quads[chosen[sections == section]].tobytes()) << 1
    crossed: Array = quads[chosen[is_crossed & is_opaque & (quads[chosen, 2] & layout.GLOWS == 0)]]
    return crossed
