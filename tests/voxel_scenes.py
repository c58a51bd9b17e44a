"""Random patches of 3 x 3 chunks, and the kernels' output in a form that is easy to compare."""

from typing import NamedTuple

import numpy as np
from hypothesis import strategies as st

from ecsworld.blocks.ids import BlockIds
from ecsworld.ecs.ownership import Ownership
from ecsworld.voxel import layout
from ecsworld.voxel.block_types.built_in import built_in_blocks
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.meshing.builder import build_chunk

BLOCKS = BlockIds(Ownership())
for _block in built_in_blocks().values():
    BLOCKS.define(_block)

EVERY_KIND = (
    *("air", "stone", "lamp", "torch", "torch[facing=east]", "crystal", "poppy", "cactus", "water", "lava"),
    *("glass", "red_glass", "blue_glass", "oak_leaves", "birch_leaves", "oak_slab", "oak_slab[half=top]"),
    *("oak_stairs[facing=east]", "oak_stairs[facing=south,half=top]"),
    *("water[level=6]", "water[level=falling]", "lava[level=2]"),
)
WAYS = ((-1, 0, 0), (1, 0, 0), (0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1))


def empty():
    """Block ids, indexed [x, y, z]. The middle chunk is 16..31 in x and z."""
    return np.zeros((48, 256, 48), np.uint16)


@st.composite
def scenes(draw, names=EVERY_KIND, largest=30):
    """Boxes, some solid and some sprinkled with a mixture, at the bottom, middle or top of the world."""
    # Hypothesis favours small numbers, which would keep the boxes away from the middle chunk.
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    cells, base = empty(), draw(st.sampled_from([0, 26, 236]))
    mixtures = st.lists(st.sampled_from(names), min_size=1, max_size=4)
    for mixture, density in draw(st.lists(st.tuples(mixtures, st.sampled_from([1, 0.7, 0.05])), min_size=3)):
        centre = random.integers((8, base, 8), (40, base + 20, 40))
        half = random.integers(1, (largest // 2 + 1, 5, largest // 2 + 1))
        box = cells[tuple(map(slice, np.maximum(centre - half, 0), centre + half))]
        chosen = random.random(box.shape) < density
        box[chosen] = random.choice([BLOCKS.id(name) for name in mixture], chosen.sum())
    return cells


def column(cells):
    return ChunkColumn.from_dense(np.ascontiguousarray(cells.transpose(1, 2, 0)))


def build(cells, below="air", key=(1, 1)):
    around = [column(cells[x : x + 16, :, z : z + 16]) for z in (0, 16, 32) for x in (0, 16, 32)]
    return build_chunk(key, around, BLOCKS.table, BLOCKS.id(below))


def closed_sides(cells):
    return np.array([state.closed for state in BLOCKS.states], np.uint8)[cells]


class Quad(NamedTuple):
    cell: tuple
    direction: int
    sky: list
    glow: list
    openness: list
    inset: int
    v: tuple
    tops: list
    """For a liquid, the height of its surface at each corner, in sixteenths."""


def unpack(quads):
    def corners(word, bits):
        return [word >> corner * bits & (1 << bits) - 1 for corner in range(4)]

    def tops(shape, direction):
        if shape >> layout.SLOPED_SHIFT & 1:
            return [16 - drop for drop in corners(shape, 4)]
        if direction == layout.UP:
            return [16 - (shape >> layout.INSET_SHIFT & 15)] * 4
        return [(shape >> layout.V1_SHIFT & 15) + 1] * 4

    return [
        Quad(
            (place % layout.WRAP, place >> layout.Y_SHIFT, (place >> layout.Z_SHIFT) % layout.WRAP),
            glow >> layout.FACE_SHIFT & 7,
            corners(sky, layout.CORNER_BITS),
            corners(glow, layout.CORNER_BITS),
            corners(sky >> layout.AO_SHIFT, 2),
            shape >> layout.INSET_SHIFT & 15,
            (shape >> layout.V0_SHIFT & 15, (shape >> layout.V1_SHIFT & 15) + 1),
            tops(shape, glow >> layout.FACE_SHIFT & 7),
        )
        for place, sky, glow, shape in quads.tolist()
    ]


def reference_light(cells):
    """Sky and block light by relaxation, indexed [x, y, z], with one layer of air above the world."""
    top = max(np.flatnonzero(cells.any(axis=(0, 2))), default=0) + 17
    cells = np.pad(cells, ((0, 0), (0, 1), (0, 0)))
    sky, glow = np.full(cells.shape, 15, np.int8), np.zeros(cells.shape, np.int8)
    cells = cells[:, :top]
    closed = closed_sides(cells)
    dims = np.array([s.type.shape == "liquid" or s.type.draw == "foliage" for s in BLOCKS.states])[cells]
    water = np.array([state.type.name == "water" for state in BLOCKS.states])[cells]
    for y in reversed(range(cells.shape[1] - 1)):
        open_above = (closed[:, y + 1] >> layout.DOWN | closed[:, y] >> layout.UP) & 1 == 0
        above = sky[:, y + 1]
        keeps = (above == 15) & ~dims[:, y] | (above <= 8) & water[:, y]
        sky[:, y] = np.maximum(above - ~keeps, 0) * open_above
    glow[:, :top] = np.array([state.type.light for state in BLOCKS.states])[cells]

    # A lamp's own light leaves it, although none gets in.
    leaving = np.where(closed == 0b111111, 0, closed)
    steps = []
    for side, way in enumerate(WAYS):
        here = tuple({-1: np.s_[1:], 0: np.s_[:], 1: np.s_[:-1]}[step] for step in way)
        there = tuple({-1: np.s_[:-1], 0: np.s_[:], 1: np.s_[1:]}[step] for step in way)
        steps.append((here, there, (leaving[here] >> side | closed[there] >> (side ^ 1)) & 1 == 0))
    for levels in (sky[:, :top], glow[:, :top]):
        for here, there, passes in steps * 15:
            levels[there] = np.maximum(levels[there], (levels[here] - 1) * passes)
    return sky, glow
