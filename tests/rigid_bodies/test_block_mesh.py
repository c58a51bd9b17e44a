"""The surface of a tile, against a slow reference."""

from types import SimpleNamespace

import numpy as np
import pytest

from ecsworld.rigid_bodies.block_mesh import BlockShapes, surface_of

BOXES = [(), [(0, 0, 0, 1, 1, 1)], [(0, 0, 0, 1, 0.5, 1)], [(0, 0.5, 0, 1, 1, 1), (0, 0, 0.25, 0.75, 0.5, 1)]]
SHAPES = BlockShapes(
    [SimpleNamespace(collision=boxes, type=SimpleNamespace(shape="boxes", liquid="")) for boxes in BOXES]
)
FINE = 4


def reference(ids):
    """Each face of a quarter-block cell that is solid and inside the border, with an empty one beyond it."""
    solid = np.zeros(np.multiply(ids.shape, FINE), bool)
    for cell in np.ndindex(ids.shape):
        for box in BOXES[ids[cell]]:
            corners = (np.add(box, cell * 2) * FINE).astype(int)
            solid[tuple(map(slice, corners[:3], corners[3:]))] = True
    faces = set()
    for cell in np.argwhere(solid[FINE:-FINE, FINE:-FINE, FINE:-FINE]):
        for normal in np.vstack([np.identity(3, int), -np.identity(3, int)]):
            if not solid[tuple(cell + FINE + normal)]:
                faces.add((*cell, *normal))
    return faces


@pytest.mark.parametrize("seed", range(12))
def test_the_quads_cover_exactly_the_exposed_faces_and_face_outwards(seed):
    random = np.random.default_rng(seed)
    ids = np.zeros((6, 6, 6), np.uint16)
    ids[:, : random.integers(1, 6)] = 1
    for _ in range(seed * seed):
        ids[tuple(random.integers(0, 6, 3))] = random.integers(0, 4)
    faces = []
    for quad in (surface_of(ids, SHAPES) * FINE).astype(int):
        normal = np.sign(np.cross(quad[1] - quad[0], quad[2] - quad[0]))
        low = quad.min(axis=0) - (normal > 0)
        faces += [(*low + step, *normal) for step in np.ndindex(*np.maximum(np.ptp(quad, axis=0), 1))]
    assert sorted(faces) == sorted(reference(ids))


def test_flat_ground_is_one_quad():
    ids = np.zeros((10, 10, 10), np.uint16)
    ids[:, :4] = 1
    assert surface_of(ids, SHAPES).tolist() == [[[0, 3, 0], [0, 3, 8], [8, 3, 8], [8, 3, 0]]]
