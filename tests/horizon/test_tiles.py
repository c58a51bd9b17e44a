"""Sampling, meshing, choosing and culling tiles, each against a slow and obvious version."""

import itertools
import math
import random

import numpy as np
import pytest

from ecsworld.voxel.horizon import culling
from ecsworld.voxel.horizon.builder import build_tile
from ecsworld.voxel.horizon.colors import FOLIAGE, WATER, FarColors, mean_color
from ecsworld.voxel.horizon.quadtree import select_tiles
from ecsworld.voxel.horizon.samplers import sampler_for
from ecsworld.voxel.horizon.tile import CELLS, QUAD_GROUPS, QUAD_MARGIN, WATER_GROUP, TileKey, TileSurface
from ecsworld.voxel.layout import NORMALS, UP
from ecsworld.voxel.terrain.classic import ClassicTerrain
from ecsworld.voxel.terrain.default import DefaultTerrain
from ecsworld.voxel.terrain.flat import FlatTerrain
from ecsworld.voxel.terrain.palette import Block

LOGS = [block for block in Block if block.name.endswith("_LOG")]
COLORS = FarColors(np.full((len(Block), 3, 4), 0.25, np.float32), np.zeros(len(Block), np.uint8))
COLORS.kinds[Block.WATER], COLORS.kinds[Block.OAK_LEAVES : Block.MAPLE_LEAVES + 1] = WATER, FOLIAGE


def terrain_of(kind):
    return kind(0, lambda name: Block[name.upper()].value)


def real_blocks(terrain, key):
    """Indexed [y, z, x]."""
    return np.block([[terrain.column(4 * key.x + x, 4 * key.z + z).dense() for x in range(4)] for z in range(4)])


@pytest.mark.parametrize("kind", [DefaultTerrain, ClassicTerrain, FlatTerrain])
@pytest.mark.parametrize("key", [TileKey(0, 0, -3), TileKey(0, 15_625, -15_625)])
def test_the_finest_tile_has_the_ground_and_water_of_its_chunks(kind, key):
    terrain = terrain_of(kind)
    surface, cells = sampler_for(terrain).sample(key), real_blocks(terrain, key)
    heights, blocks, levels, liquids = (each[1 : CELLS + 1, 1 : CELLS + 1] for each in surface[:4])
    z, x = np.indices(heights.shape)
    # Caves and ores come to the surface here and there.
    assert (cells[heights.astype(int) - 1, z, x] == blocks).mean() > 0.97
    above = cells[heights.astype(int), z, x]
    assert not np.isin(above, [Block.STONE, Block.DIRT, Block.GRASS, Block.SAND, Block.SNOW]).any()
    assert np.array_equal(np.isin(above, [Block.WATER, Block.ICE]), liquids != 0)
    assert np.array_equal(cells[levels.astype(int) - 1, z, x][liquids != 0], liquids[liquids != 0])


@pytest.mark.parametrize("level", [0, 1, 2])
def test_each_tree_stands_where_its_chunk_has_it(level):
    terrain, fine = terrain_of(DefaultTerrain), TileKey(0, 36, 4)
    key = TileKey(level, fine.x >> level, fine.z >> level)
    surface, cells = sampler_for(terrain).sample(key), real_blocks(terrain, fine)
    ground = sampler_for(terrain).sample(fine).heights[1 : CELLS + 1, 1 : CELLS + 1].astype(int)
    z, x = np.indices(ground.shape)
    trunks = np.isin(cells[ground, z, x], LOGS) & np.isin(cells[ground + 1, z, x], LOGS)
    crowns = surface.boxes[(COLORS.kinds[surface.boxes[:, 6]] == FOLIAGE)]
    crowns = crowns[crowns[:, 3] - crowns[:, 0] >= 5]
    middles = {(z, x) for x, z in ((crowns[:, [0, 2]] + crowns[:, [3, 5]]) // 2).tolist() if max(x, z) < CELLS}
    assert len(middles) > 40
    assert middles == set(map(tuple, np.argwhere(trunks).tolist()))


def faces_of(quads):
    """Each unit square that the quads cover, as its face and the cell that it is on."""
    for x, z, width, depth, span, flags, *_ in quads.tolist():
        face, low = flags & 7, (x - QUAD_MARGIN, span & 255, z - QUAD_MARGIN)
        cells = [range(start, start + size) for start, size in zip(low, (width, (span >> 8) + 1, depth), strict=True)]
        cells[face >> 1] = [cells[face >> 1][-(face & 1)]]
        yield from ((face, *cell) for cell in itertools.product(*cells))


def test_a_blocky_tile_has_each_open_face_once_and_hidden_ones_only_as_skirts():
    surface, rolls = TileSurface.empty(), np.random.default_rng(1)
    surface.heights[:] = 60 + rolls.integers(0, 4, (17, 17)).repeat(4, 0).repeat(4, 1)[:67, :67]
    surface.blocks[:] = Block.STONE
    _, mesh = build_tile(surface, 0, COLORS)
    heights, expected = surface.heights.astype(int), set()
    for z, x in itertools.product(range(CELLS), repeat=2):
        top = heights[z + 1, x + 1]
        expected.add((UP, x, top - 1, z))
        for face in (0, 1, 4, 5):
            dx, _, dz = NORMALS[face]
            expected.update((face, x, y, z) for y in range(heights[z + 1 + dz, x + 1 + dx], top))
    found = list(faces_of(mesh.quads))
    assert len(found) == len(set(found)) and expected <= set(found)
    assert all((x if face < 2 else z) % 32 == 31 * (face & 1) for face, x, _, z in set(found) - expected)
    assert len(mesh.quads) < len(expected) / 4


def test_a_skirt_reaches_the_foot_of_a_cliff_that_crosses_it():
    """At another level the cliff lies a cell to one side, and the gap between the two is as tall as it is."""
    surface = TileSurface.empty()
    surface.blocks[:], surface.heights[:], surface.heights[:, :11] = Block.STONE, 100, 20
    _, mesh = build_tile(surface, 0, COLORS)
    north = {(x, y) for face, x, y, z in faces_of(mesh.quads) if (face, z) == (4, 0)}
    assert (10, 20) in north and (12, 20) not in north


def test_a_box_is_cut_between_quarters_and_a_crown_goes_with_its_trunk():
    boxes = np.array([[120, 70, 0, 140, 80, 4, Block.STONE], [124, 70, 9, 131, 75, 16, Block.OAK_LEAVES]], np.int32)
    _, mesh = build_tile(TileSurface.empty()._replace(boxes=boxes), 2, COLORS)
    tops = [mesh.quads[mesh.starts[group] : mesh.starts[group + 1]] for group in (UP, QUAD_GROUPS + UP)]
    assert [sorted((each[:, [0, 2]] - (QUAD_MARGIN, 0)).tolist()) for each in tops] == [
        [[120, 8], [124, 7]],
        [[128, 12]],
    ]


def test_clear_texels_add_no_colour():
    pixels = np.zeros((16, 16, 4), np.uint8)
    pixels[:4], pixels[4:] = (255, 0, 0, 255), (0, 255, 0, 0)
    assert mean_color(pixels) == pytest.approx([1, 0, 0, 0.25])


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_ready_covers_the_land_once(seed):
    rolls = random.Random(seed)
    x, z, horizon = rolls.uniform(-1e6, 1e6), rolls.uniform(-1e6, 1e6), rolls.choice([300, 5000, 16384])
    tree = select_tiles(x, z, 0, horizon, 3.0)
    shown = tree.cover({key for key in tree.distances if key in tree.roots or rolls.random() < 0.8})
    quarters = {child for key, bits in shown.items() for n, child in enumerate(key.children()) if bits >> n & 1}
    for _ in range(300):
        turn, distance = rolls.uniform(0, math.tau), horizon * rolls.random() ** 4
        half_x, half_z = (
            math.floor(at / (CELLS // 2)) for at in (x + distance * math.cos(turn), z + distance * math.sin(turn))
        )
        assert sum(TileKey(level - 1, half_x >> level, half_z >> level) in quarters for level in range(9)) == 1


def test_cells_grow_with_distance_and_height():
    tree = select_tiles(5, 5, 0, 16384, 3.0)
    assert all(distance < 3 * key.size for key, distance in tree.distances.items())
    assert TileKey(0, 2, 0) in tree.distances and len(tree.distances) < 450
    assert min(key.level for key in select_tiles(5, 5, 1000, 16384, 3.0).distances) == 3


def test_culling_lists_what_is_ahead_nearest_first_and_the_faces_that_can_be_seen():
    tiles, draws = culling.tile_arrays(3), culling.tile_draws(3)
    for slot, x in enumerate((200, 100, -300)):
        tiles.lows[slot], tiles.highs[slot] = (x, 60, 40), (x + 64, 70, 104)
        tiles.starts[slot] = 100 * slot + np.arange(4 * QUAD_GROUPS + 1)
    tiles.shown[:], tiles.shown_before[:] = 0b0001, (0b0001, 0b0011, 0b0001)
    culling.list_tiles(tiles, np.array([0.0, 90, 0]), np.array([[1.0, 0, 0, 0]] * 4), 0.0, 1e4, draws)

    def listed(cut, kind):
        return (draws.bases[cut, kind, : draws.totals[cut, kind]] // 4).tolist()

    west, north = 0, 4
    assert listed(culling.WHOLE, culling.BLOCKS)[:3] == [100 + west, 100 + north, 100 + UP]
    assert listed(culling.WHOLE, culling.BLOCKS)[3:] == [west, north, UP]
    assert listed(culling.CUT, culling.WATER) == [100 + QUAD_GROUPS + WATER_GROUP]
