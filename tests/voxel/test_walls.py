"""The wall kernels against slow references, and against what is known of closed shapes."""

import numpy as np
import pytest
from voxel_scenes import BLOCKS

from ecsworld import Mesh
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import NEIGHBOURS
from ecsworld.voxel.meshing.builder import build_chunk
from ecsworld.voxel.walls.chunk_walls import ChunkWalls, WallMesh
from ecsworld.voxel.walls.layout import POINTS
from ecsworld.voxel.walls.tracing import GROWTH, trace_triangles

BOX = Mesh.box(2)
AIR = [ChunkColumn.uniform(0)] * 9


def walls_around(*meshes, low=0, high=256):
    return [ChunkWalls(key, meshes, low, high) for key in NEIGHBOURS]


def box(basis, middle):
    return WallMesh(BOX.positions, BOX.indices, np.array(basis, float), np.array(middle, float))


def crossings(corners, starts, axis):
    """For the link from each start: whether it meets the triangle's plane, and how far inside the edges that is."""
    normal = np.cross(corners[1] - corners[0], corners[2] - corners[0])
    along = (corners[0] - starts) @ normal / normal[axis]
    hits = starts + np.identity(3)[axis] * along[:, None]
    inwards = np.cross(normal, np.roll(corners, -1, axis=0) - corners)
    inwards /= np.linalg.norm(inwards, axis=1)[:, None]
    return (along >= 0) & (along < 1), ((hits[:, None] - corners) * inwards).sum(axis=2).min(axis=1)


@pytest.mark.parametrize("seed", range(8))
def test_a_triangle_closes_the_links_that_cross_it_and_none_far_beyond_its_edges(seed):
    corners = np.random.default_rng(seed).uniform(-6, 22, (3, 3))
    links = np.zeros((2, 2, 2, 3, POINTS), np.int64)
    trace_triangles(corners, np.array([[0, 1, 2]], np.uint32), links)
    starts = np.indices((15,) * 3).reshape(3, -1).T
    x, y, z = starts.T
    for axis in range(3):
        closed = links[y >> 3, z >> 3, x >> 3, axis, y & 7] >> (z & 7) * POINTS + (x & 7) & 1 == 1
        meets, inside = crossings(corners, starts, axis)
        assert closed[meets & (inside >= 0)].all()
        assert not closed[~meets | (inside < -GROWTH - 1e-9)].any()


@pytest.mark.parametrize("seed", range(12))
def test_a_closed_box_at_any_angle_is_dark_inside_up_to_its_walls_and_lit_outside(seed):
    random = np.random.default_rng(seed)
    turn, half = np.linalg.qr(random.normal(size=(3, 3)))[0], random.uniform(1.2, 3, 3)
    middle = random.uniform((7.5, 100, 7.5), (8.5, 101, 8.5))
    walls = walls_around(box(turn * half, middle), low=94, high=107)
    sky = build_chunk((0, 0), AIR, BLOCKS.table, 0, walls).light.dense() >> 4
    local = random.uniform(-1, 1, (20_000, 3)) * (half + 0.5)
    places, beyond = local @ turn.T + middle, (np.abs(local) - half).max(axis=1)
    x, y, z = (np.floor(places).astype(int) + walls[4].traced().owner_offsets(places)).T
    # A point stands for an eighth of a block, so it is exact only this far from a wall.
    margin = 3**0.5 / 2 / POINTS
    assert (sky[y, z, x][beyond < -margin] == 0).all()
    assert (sky[y, z, x][beyond > margin] >= 9).all()


def test_walls_make_no_cave_and_hide_no_chunk():
    ground = np.zeros((256, 16, 16), np.uint16)
    ground[:64] = BLOCKS.id("stone")
    around = [ChunkColumn.from_dense(ground)] * 9
    walls = walls_around(box(np.diag([12.3, 5.2, 12.3]), (8, 68, 8)), low=62, high=74)
    bare, walled = (build_chunk((0, 0), around, BLOCKS.table, 0, each) for each in ([None] * 9, walls))
    assert (bare.light.at(8, 66, 8), walled.light.at(8, 66, 8)) == (15 << 4, 0)
    np.testing.assert_array_equal(walled.spans, bare.spans)
    np.testing.assert_array_equal(walled.blocked, bare.blocked)


@pytest.mark.parametrize(("y", "dark"), [(0, 0), (255, 254)])
def test_walls_may_run_past_the_bottom_and_the_top_of_the_world(y, dark):
    walls = walls_around(box(np.diag([3, 3, 3]), (8, y - 2.2 * (y > 0), 8)))
    assert build_chunk((0, 0), AIR, BLOCKS.table, 0, walls).light.at(8, dark, 8) == 0
