"""Which edges of a mesh are drawn."""

import numpy as np

from ecsworld.debug_view.mesh_edges import crease_edges, triangle_span
from ecsworld.physics.bvh import build_bvh, cube_bvh


def test_a_cube_has_twelve_edges():
    cube = cube_bvh()
    edges = crease_edges(cube.points[cube.triangles])
    assert len({frozenset(map(tuple, edge)) for edge in edges}) == len(edges) == 12
    assert (np.abs(edges[:, 1] - edges[:, 0]).sum(axis=1) == 1).all()


def test_a_bent_quad_keeps_its_diagonal():
    corners, quad = np.array([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0.05)]), [(0, 1, 2), (0, 2, 3)]
    assert len(crease_edges(corners[quad])) == 5


def test_a_face_with_a_back_keeps_its_border():
    corners = np.identity(3)
    assert len(crease_edges(np.array([corners, corners[::-1]]))) == 3


def test_collapsed_triangles_have_no_edges():
    assert crease_edges(np.ones((2, 3, 3))).shape == (0, 2, 3)


def test_each_tree_of_a_forest_spans_its_own_triangles():
    random = np.random.default_rng(0)
    forest = build_bvh([(random.random((3 * count, 3)), np.arange(3 * count)) for count in (50, 1, 200)])
    assert [triangle_span(forest, root) for root in forest.roots] == [slice(0, 50), slice(50, 51), slice(51, 251)]
