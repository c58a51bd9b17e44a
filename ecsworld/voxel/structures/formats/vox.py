"""MagicaVoxel's .vox: models of up to 256 voxels a side, a palette of 255 colours, and a scene graph.

Its z is up, so its (x, y, z) is our (x, z, -y). An IMAP chunk only orders the palette in MagicaVoxel's window: a
voxel's index is into RGBA either way.
"""

import itertools
import struct
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ecsworld.maths import Array, Cell
from ecsworld.voxel.structures.formats import vox_scene
from ecsworld.voxel.structures.formats.cursor import ByteCursor
from ecsworld.voxel.structures.formats.limits import (
    MAX_PLACED,
    Allowance,
    checked_volume,
    damaged,
    no_blocks,
)
from ecsworld.voxel.structures.formats.palettes import AIR
from ecsworld.voxel.structures.formats.slices import part, slices, unreported
from ecsworld.voxel.structures.formats.vox_colors import COLORS, DEFAULT_COLORS, reduced
from ecsworld.voxel.structures.formats.vox_scene import VoxScene, VoxTransform
from ecsworld.voxel.structures.structure import EMPTY, ForeignBlock, Progress, Structure

MAGIC = b"VOX "
MAX_CHUNKS = 200_000
_VERSION = 150
_MODEL_SIDE = 256
_Y_UP = VoxTransform((0, 2, 1), (1, 1, -1))


class _Model(NamedTuple):
    size: Cell
    voxels: Array
    """Rows of x, y, z and colour."""


def read_vox(data: bytes, progress: Progress) -> Structure:
    models, scene, colors = _contents(data)
    # With no scene graph, further models are the frames of an animation.
    placements = scene.placements(_Y_UP) if scene else [(0, _Y_UP)] * bool(models)
    placed = []
    corners: list[Cell] = []
    bounds: dict[int, list[Cell]] = {}
    voxels = Allowance("voxels, counting every instance", MAX_PLACED)
    for number, outer in placements:
        if not 0 <= number < len(models):
            raise damaged(f"its scene graph shows model {number}, which it lacks")
        model = models[number]
        if number not in bounds:
            bounds[number] = _bounds(model.voxels)
        if bounds[number]:
            voxels.spend(len(model.voxels))
            transform = outer.after(VoxTransform(shift=tuple(-(side // 2) for side in model.size)))
            placed.append((model.voxels, transform))
            corners += map(transform.cell, bounds[number])
    if not placed:
        raise no_blocks()
    low, high = np.min(corners, axis=0), np.max(corners, axis=0)
    checked_volume(size := (high - low + 1).tolist())

    cells, total, done = np.zeros(size, np.uint16), MAX_PLACED - voxels.left, 0
    for rows, transform in placed:
        _place(cells, low.tolist(), rows, transform, part(progress, done / total, (done + len(rows)) / total))
        done += len(rows)
    return Structure("vox", cells, [AIR, *(ForeignBlock(f"#{color.tobytes().hex()}") for color in colors)])


def _contents(data: bytes) -> tuple[list[_Model], VoxScene, Array]:
    models, scene, colors = [], VoxScene(), DEFAULT_COLORS
    size = None
    for name, chunk in _chunks(data):
        if name == b"SIZE":
            checked_volume(size := chunk.unpack("<3i"))
        elif name == b"XYZI":
            if size is None:
                raise damaged("a model has no size")
            rows = chunk.take(4 * chunk.unpack("<I")[0])
            models.append(_Model(size, np.frombuffer(rows, np.uint8).reshape(-1, 4)))
        elif name == b"RGBA":
            colors = np.frombuffer(chunk.take(4 * COLORS), np.uint8).reshape(-1, 4)[:, :3]
        elif name in vox_scene.CHUNKS:
            scene.add(name, chunk)
    return models, scene, colors


def _chunks(data: bytes) -> Iterator[tuple[bytes, ByteCursor]]:
    file = ByteCursor(data)
    _, _, name, length, inner_length = file.unpack("<4si4sII")
    if name != b"MAIN":
        raise damaged("it has no MAIN chunk")
    file.take(length)
    # Some exporters leave this length at 0.
    main, chunks = ByteCursor(file.take(inner_length or file.left)), Allowance("chunks", MAX_CHUNKS)
    while main.left:
        chunks.spend(1)
        name, length, inner_length = main.unpack("<4sII")
        yield name, ByteCursor(main.take(length))
        main.take(inner_length)


def _filled(rows: Array) -> Array:
    return rows if rows[:, 3].all() else rows[rows[:, 3] != EMPTY]


def _bounds(voxels: Array) -> list[Cell]:
    """The lowest and the highest corner, or nothing if there are no voxels."""
    pieces = (_filled(voxels[piece]).T[:3].copy() for piece in slices(len(voxels)))
    ends = [(axes.min(axis=1), axes.max(axis=1)) for axes in pieces if axes.size]
    if len(ends) > 1:
        ends = [(np.min(ends, axis=(0, 1)), np.max(ends, axis=(0, 1)))]
    return [tuple(corner.tolist()) for pair in ends for corner in pair]


def _place(cells: Array, low: list[int], voxels: Array, transform: VoxTransform, progress: Progress) -> None:
    strides = (cells.shape[1] * cells.shape[2], cells.shape[2], 1)
    origin = sum(
        (at - start) * stride for at, start, stride in zip(transform.cell((0, 0, 0)), low, strides, strict=True)
    )
    steps = np.zeros(4, np.int64)
    steps[list(transform.axes)] = [sign * stride for sign, stride in zip(transform.signs, strides, strict=True)]
    for piece in slices(len(voxels), progress):
        rows = _filled(voxels[piece])
        cells.reshape(-1)[rows @ steps + origin] = rows[:, 3]


def write_vox(structure: Structure, progress: Progress = unreported) -> bytes:
    """Of a structure whose blocks are all colours. Past 255 of them, those that are alike are merged."""
    checked_volume(structure.cells.shape)
    colors, indices = reduced(structure)
    cells = structure.cells[:, :, ::-1].transpose(0, 2, 1)
    # The build stands on the ground, around the origin.
    corner = (-(cells.shape[0] // 2), -(cells.shape[1] // 2), 0)
    starts = list(itertools.product(*(range(0, side, _MODEL_SIDE) for side in cells.shape)))
    models: list[bytes] = []
    middles = []
    for number, start in enumerate(starts):
        box = cells[tuple(slice(at, at + _MODEL_SIDE) for at in start)]
        if rows := _rows(box, indices):
            models.append(_chunk(b"SIZE", struct.pack("<3i", *box.shape)))
            models.append(_chunk(b"XYZI", struct.pack("<i", len(rows) // 4), rows))
            middles.append([at + low + side // 2 for at, low, side in zip(start, corner, box.shape, strict=True)])
        progress((number + 1) / len(starts))
    rgba = np.zeros((COLORS + 1, 4), np.uint8)
    rgba[: len(colors), :3], rgba[:COLORS, 3] = colors, 255
    chunks = [*models, *_scene_chunks(middles), _chunk(b"RGBA", rgba.tobytes())]
    return b"".join([MAGIC, struct.pack("<i4sII", _VERSION, b"MAIN", 0, sum(map(len, chunks))), *chunks])


def _rows(box: Array, indices: Array) -> bytes:
    planes = []
    for x, plane in enumerate(box):
        y, z = plane.nonzero()
        rows = np.empty((len(y), 4), np.uint8)
        rows[:, 0], rows[:, 1], rows[:, 2], rows[:, 3] = x, y, z, indices.take(plane[y, z])
        planes.append(rows.tobytes())
    return b"".join(planes)


def _scene_chunks(middles: list[list[int]]) -> Iterator[bytes]:
    """A transform, a group, and then a transform and a shape for each model, all on one layer."""
    children = range(2, 2 + 2 * len(middles), 2)
    yield _chunk(b"nTRN", _integers(0, 0, 1, -1, -1, 1, 0))
    yield _chunk(b"nGRP", _integers(1, 0, len(children), *children))
    for model, (node, middle) in enumerate(zip(children, middles, strict=True)):
        shift = " ".join(map(str, middle)).encode()
        yield _chunk(b"nTRN", _integers(node, 0, node + 1, -1, 0, 1, 1, 2), b"_t", _integers(len(shift)), shift)
        yield _chunk(b"nSHP", _integers(node + 1, 0, 1, model, 0))
    yield _chunk(b"LAYR", _integers(0, 0, -1))


def _integers(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}i", *values)


def _chunk(name: bytes, *contents: bytes) -> bytes:
    return b"".join([name, _integers(sum(map(len, contents)), 0), *contents])
