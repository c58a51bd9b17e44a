"""The triangle trees and the grid, against trying everything."""

import math

import numpy as np
import pytest

from ecsworld import Vec3
from ecsworld.physics.bvh import build_bvh
from ecsworld.physics.shapes import CollisionShape, CollisionShapes
from ecsworld.physics.spatial_hash import ENTRY_FIELDS, empty_grid, query_region, update_entries

WIDTH, HEIGHT = 0.6, 1.8
PLANES = [((math.cos(a), 0, math.sin(a)), WIDTH / 2) for a in np.arange(8) * math.tau / 8]
PLANES += [((0, 1, 0), HEIGHT), ((0, -1, 0), 0)]


def soup(random, count):
    """Shapes for a mess of triangles under any matrix, and the same triangles in the world."""
    points = (random.uniform(-4, 4, (count, 1, 3)) + random.normal(0, 0.5, (count, 3, 3))).astype(np.float32)
    matrix = np.identity(4)
    matrix[:3] += random.normal(0, 0.3, (3, 4))
    matrix[:, 0] *= random.choice((-1, 1))
    indices = np.concatenate([np.arange(3 * count), [0, 0, 1, 2, 2, 2]]).astype(np.uint32)
    nothing = np.zeros((0, 3), np.float32), np.zeros(0, np.uint32)
    forest = build_bvh([nothing, (points[0] + 99, indices[:3]), (points.reshape(-1, 3), indices)])
    assert forest.roots[0] == -1
    return CollisionShapes([CollisionShape(0, forest, forest.roots[2], matrix)]), points @ matrix[:3, :3].T + matrix[
        :3, 3
    ]


def overlaps(triangles, feet, inset=0.0):
    """Whether anything is left of a triangle after clipping it by each of the prism's faces."""
    near = (triangles.min(axis=1) < feet + 2).all(axis=1) & (triangles.max(axis=1) > feet - 1).all(axis=1)
    for triangle in triangles[near]:
        polygon = list(triangle - feet)
        for normal, reach in PLANES:
            heights, kept = [np.dot(point, normal) - reach + inset for point in polygon], []
            for n, (point, height) in enumerate(zip(polygon, heights, strict=True)):
                if (height < 0) != (heights[n - 1] < 0):
                    kept.append(point + (polygon[n - 1] - point) * height / (height - heights[n - 1]))
                kept += [point] * int(height < 0)
            polygon = kept
        if polygon:
            return True
    return False


@pytest.mark.parametrize("seed", range(3))
def test_a_ray_meets_the_nearest_triangle(seed):
    random = np.random.default_rng(seed)
    shapes, triangles = soup(random, 400)
    a, b, c = triangles.transpose(1, 0, 2)
    for start, motion in random.normal(0, 3, (60, 2, 3)):
        system = np.stack([b - a, c - a, np.broadcast_to(-motion, a.shape)], axis=2)
        u, v, t = np.linalg.solve(system, (start - a)[..., None])[..., 0].T
        parts = t[(u >= 0) & (v >= 0) & (u + v <= 1) & (t >= 0) & (t <= 1)]
        hit = shapes.ray(Vec3(*start), Vec3(*motion))
        assert (hit and hit.fraction) == (pytest.approx(parts.min()) if len(parts) else None)


@pytest.mark.parametrize("seed", range(3))
def test_a_body_stops_just_as_it_touches(seed):
    random = np.random.default_rng(seed)
    shapes, triangles = soup(random, 80)
    stopped = 0
    for feet, motion in random.normal(0, 2.5, (40, 2, 3)):
        inside = overlaps(triangles, feet)
        assert (shapes.overlap(Vec3(*feet), WIDTH, HEIGHT) is not None) == inside
        if inside:
            continue
        hit = shapes.sweep(Vec3(*feet), WIDTH, HEIGHT, Vec3(*motion))
        end = feet + motion * (1 if hit is None else hit.fraction)
        assert not any(overlaps(triangles, place, 1e-4) for place in np.linspace(feet, end, 8))
        if hit is not None:
            assert overlaps(triangles, end, -1e-6) and np.dot(hit.normal, motion) < 0
            stopped += 1
    assert stopped > 3


def test_triangles_that_cannot_be_told_apart_or_are_spread_unevenly_still_make_a_tree():
    corners = np.float32([(0, -1, -1), (0, -1, 1), (0, 1, 0)])
    spread = [corners + np.float32((2.0**n, 0, 0)) for n in range(-120, 120)]
    points = np.concatenate([*spread, *[corners] * 500])
    forest = build_bvh([(points, np.arange(len(points), dtype=np.uint32))])
    shapes = CollisionShapes([CollisionShape(0, forest, 0, np.identity(4))])
    assert shapes.ray(Vec3(-1, 0, 0), Vec3(2, 0, 0)).fraction == 0.5
    assert shapes.ray(Vec3(5, 0, 0), Vec3(6, 0, 0)).fraction == 0.5


def test_the_grid_finds_exactly_the_boxes_in_a_region_as_they_move():
    random, grid, count = np.random.default_rng(0), empty_grid(), 500
    filings, boxes, found = (
        np.zeros((count, ENTRY_FIELDS), np.int64),
        np.full((count, 6), np.nan),
        np.zeros(count, np.int64),
    )

    def some_boxes(number):
        low = random.normal(0, 20, (number, 3))
        return np.hstack([low, low + 10 ** random.uniform(-1, 3, (number, 1))])

    for _ in range(20):
        rows = random.permutation(count)[:150]
        boxes[rows] = some_boxes(150)
        boxes[rows[:20]] = (np.inf,) * 3 + (-np.inf,) * 3
        update_entries(*grid, filings, boxes, rows)
        for region in (*some_boxes(10), np.repeat([-1e300, 1e300], 3)):
            expected = np.flatnonzero((boxes[:, :3] <= region[3:]).all(1) & (boxes[:, 3:] >= region[:3]).all(1))
            assert sorted(found[: query_region(*grid, filings, boxes, region, found)]) == expected.tolist()
