"""Sightlines against a slow flood fill, and culling against rays."""

import itertools
import math

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from voxel_scenes import BLOCKS, WAYS, build, closed_sides, empty, scenes, unpack

from ecsworld.voxel import layout
from ecsworld.voxel.visibility import culling


def reference_walls(solid):
    unvisited = set(map(tuple, np.argwhere(~solid).tolist()))
    walls = [0b111111] * 6
    while unvisited:
        space, touched = [unvisited.pop()], set()
        for x, y, z in space:
            for side, (dx, dy, dz) in enumerate(WAYS):
                beside = x + dx, y + dy, z + dz
                if -1 in beside or 16 in beside:
                    touched.add(side)
                elif beside in unvisited:
                    unvisited.remove(beside)
                    space.append(beside)
        for side, other in itertools.product(touched, touched):
            walls[side] &= ~(1 << other)
    return walls


@settings(max_examples=60)
@given(st.integers(0, 2**32), st.sampled_from([0, 0.02, 0.2, 0.28, 0.31, 0.35, 0.6, 1]), st.integers(0, 15))
def test_walls_match_a_flood_fill(seed, hollow, section):
    """Caves join up at about 0.31 hollow, where the answer is most delicate."""
    solid = np.random.default_rng(seed).random((16, 16, 16)) >= hollow
    cells = empty()
    cells[16:32, section * 16 : section * 16 + 16, 16:32] = solid * BLOCKS.id("stone")
    assert build(cells).blocked[section].tolist() == reference_walls(solid)


@settings(max_examples=10)
@given(scenes(("stone", "glass", "oak_slab", "water", "air"), largest=60))
def test_only_whole_opaque_blocks_make_walls(cells):
    walls = build(cells).blocked
    for section in np.flatnonzero(cells.reshape(48, 16, 16, 48).any(axis=(0, 2, 3))):
        solid = closed_sides(cells[16:32, section * 16 : section * 16 + 16, 16:32]) == 0b111111
        assert walls[section].tolist() == reference_walls(solid)


class Culler:
    """Meshes all nine chunks of a patch that floats in nothing."""

    def __init__(self, cells):
        self.grid, self.quads, corners, starts = culling.mesh_grid(), [], [], []
        padded = np.pad(cells, ((16, 16), (0, 0), (16, 16)))
        for x, z in itertools.product(range(3), range(3)):
            built = build(padded[x * 16 : x * 16 + 48, :, z * 16 : z * 16 + 48], key=(x, z))
            self.grid.blocked[x, z] = built.blocked
            start = len(self.quads)
            self.quads += [(quad.cell, quad.direction) for quad in unpack(built.quads)]
            for y in np.flatnonzero(built.counts.sum(axis=1)):
                corners.append((x * 16, y * 16, z * 16))
                starts.append(start + np.cumsum([0, *built.counts[y]]))
                start = starts[-1][-1]
                self.grid.rows[x, z, y] = len(corners)
        self.corners, self.starts = np.array(corners, np.int64), np.array(starts, np.int32)

    def drawn(self, eye, axes):
        """The faces drawn for a square view 90 degrees wide. axes are its forward, right and up."""
        forward, right, up = axes
        planes = np.array([(*(forward + side), 0) for side in (right, -right, up, -up)], float)
        eye, rows = np.array(eye, float), np.zeros(len(self.corners), np.int32)
        visible = rows[: culling.find_visible(self.grid, eye, planes, 128.0, *culling.sight_buffers(9), rows)]
        counts, bases, totals, _ = draws = culling.draw_lists(len(rows))
        culling.list_draws(visible, self.corners, self.starts, eye, eye, np.array([96.0, 40.0]), draws)
        return {
            face
            for which in range(3)
            for count, base in zip(counts[which, : totals[which]], bases[which], strict=False)
            for face in self.quads[base // 4 : base // 4 + count // 6]
        }


def first_face_met(cells, eye, way):
    cell = [math.floor(part) for part in eye]
    for _ in range(160):
        axis = min(range(3), key=lambda a: (cell[a] + (way[a] > 0) - eye[a]) / way[a])
        cell[axis] += 1 if way[axis] > 0 else -1
        if all(0 <= part < size for part, size in zip(cell, cells.shape, strict=True)) and cells[tuple(cell)]:
            return tuple(cell), 2 * axis + (way[axis] < 0)
    return None


@settings(max_examples=6)
@given(st.integers(0, 2**32), st.sampled_from([0, 100, 208]))
def test_culling_never_drops_a_face_that_a_ray_from_the_eye_meets(seed, base):
    random = np.random.default_rng(seed)
    cells = empty()
    cells[:, base : base + 48] = BLOCKS.id("stone")
    for _ in range(22):
        low, size = random.integers(-6, 44, 3).clip(0), random.permutation([3, 5, 34])
        cells[:, base : base + 48][tuple(map(slice, low, low + size))] = 0
    culler = Culler(cells)
    inside = random.choice(np.argwhere(cells[:, base : base + 48] == 0), 12) + np.array([0, base, 0])
    outside = [(24, base - 30, 24), (24, base + 80, 24), (-10, base + 20, 60)]
    met = 0
    for cell in [*inside, *outside]:
        eye = (cell + random.random(3)).tolist()
        towards = np.subtract((24, base + 24, 24), eye) + random.normal(0, 8, 3)
        axes = np.linalg.qr(np.column_stack([towards, random.normal(size=(3, 2))]))[0].T
        axes *= np.sign(axes[0] @ towards)
        drawn = culler.drawn(eye, axes)
        for u, v in random.uniform(-1, 1, (100, 2)):
            if face := first_face_met(cells, eye, (np.array([1, u, v]) @ axes).tolist()):
                met += 1
                assert face in drawn
    assert met > 500


def test_culling_drops_sealed_caves_far_sides_and_what_is_behind_the_eye():
    cells = empty()
    cells[:, :64] = BLOCKS.id("stone")
    cells[20:28, 20:28, 20:28] = 0
    culler = Culler(cells)
    down = np.array([(0, -1, 0), (1, 0, 0), (0, 0, 1)])
    assert {cell[1] for cell, _ in culler.drawn((24, 100, 24), down)} == {63}
    assert {direction for _, direction in culler.drawn((24, 100, 24), down)} == {layout.UP}
    assert culler.drawn((24, 100, 24), -down) == set()


def reference_visible(grid, eye, planes, reach):
    """Goes a sub-chunk at a time, breadth first."""
    home = np.floor(eye / 16).astype(int)
    home[1] = np.clip(home[1], -1, 16)
    queue, entered = [tuple(home)], {tuple(home): None}
    for x, y, z in queue:
        free = entered[x, y, z] is None or not 0 <= y < 16
        for face, way in enumerate(WAYS):
            to = np.add((x, y, z), way)
            centre = to * 16 + 8 - eye
            in_view = (planes[:, :3] @ centre + planes[:, 3] >= -8.5 * np.abs(planes[:, :3]).sum(axis=1)).all()
            if (
                np.dot(way, (x, y, z) - home) >= 0
                and (free or any(not grid.blocked[x, z, y, side] >> face & 1 for side in entered[x, y, z]))
                and np.linalg.norm((np.abs(centre[::2]) - 8).clip(0)) <= reach
                and (in_view if 0 <= to[1] < 16 else to[1] == home[1])
            ):
                queue += [tuple(to)] * (tuple(to) not in entered)
                entered.setdefault(tuple(to), []).append(face ^ 1)
    return {grid.rows[x, z, y] - 1: np.abs((x, y, z) - home).sum() for x, y, z in queue if 0 <= y < 16}


def test_culling_matches_a_slow_walk_and_goes_from_near_to_far():
    random, grid, buffers = np.random.default_rng(3), culling.mesh_grid(), culling.sight_buffers(3)
    patch = np.ix_(range(-6, 6), range(-6, 6))
    grid.rows[patch] = (np.arange(12 * 12 * 16).reshape(12, 12, 16) + 1) * (random.random((12, 12, 16)) < 0.8)
    grid.blocked[patch] = random.integers(0, 64, (12, 12, 16, 6)) & random.integers(0, 64, (12, 12, 16, 6))
    seen, rows = 0, np.zeros(12 * 12 * 16, np.int32)
    for turn in range(24):
        eye = random.uniform((-16, -60, -16), (16, 320, 16))
        forward, right, up = np.linalg.qr(random.normal(size=(3, 3)))[0] if turn % 4 else np.identity(3)
        planes = np.array([(*(forward + side), 0) for side in (right, -right, up, -up)])
        expected = {row: far for row, far in reference_visible(grid, eye, planes, 40.0).items() if row >= 0}
        visible = rows[: culling.find_visible(grid, eye, planes, 40.0, *buffers, rows)].tolist()
        assert sorted(visible) == sorted(expected) and visible == sorted(visible, key=expected.get)
        seen += len(visible)
    assert seen > 500
