import numpy as np
import pygltflib as gltf
import pytest
from gltf_fixtures import TRIANGLE
from numpy.testing import assert_allclose, assert_array_equal

from ecsworld.gltf.model import GltfMaterial

FIVE = [(n, n * n, 0) for n in range(5)]


def only(model):
    ((geometry,),) = model.meshes
    return geometry


def test_bare_triangle_gets_indices_and_the_default_material(b, tmp_path):
    b.show()
    model = b.load(tmp_path)
    geometry = only(model)
    assert_array_equal(geometry.indices, [0, 1, 2])
    assert (geometry.normals, geometry.tangents, geometry.uv0, geometry.colors) == (None,) * 4
    assert model.materials[geometry.material] == GltfMaterial()
    assert model.warnings == []


@pytest.mark.parametrize(
    ("mode", "kind", "indices"),
    [
        (gltf.POINTS, "points", [0, 1, 2, 3, 4]),
        (gltf.LINES, "lines", [0, 1, 2, 3]),
        (gltf.LINE_LOOP, "lines", [0, 1, 1, 2, 2, 3, 3, 4, 4, 0]),
        (gltf.LINE_STRIP, "lines", [0, 1, 1, 2, 2, 3, 3, 4]),
        (gltf.TRIANGLES, "triangles", [0, 1, 2]),
        (gltf.TRIANGLE_STRIP, "triangles", [0, 1, 2, 1, 3, 2, 2, 3, 4]),
        (gltf.TRIANGLE_FAN, "triangles", [1, 2, 0, 2, 3, 0, 3, 4, 0]),
    ],
)
def test_modes_expand_as_the_specification_says(b, tmp_path, mode, kind, indices):
    b.show(POSITION=FIVE, mode=mode)
    geometry = only(b.load(tmp_path))
    assert (geometry.mode, geometry.indices.tolist()) == (kind, indices)


@pytest.mark.parametrize("mode", range(1, 7))
@pytest.mark.parametrize("count", [0, 1])
def test_primitive_too_short_to_draw_is_skipped(b, tmp_path, mode, count):
    b.show(POSITION=b.accessor(TRIANGLE, count=count), mode=mode)
    model = b.load(tmp_path)
    assert model.meshes == [] and model.nodes[0].mesh is None
    assert "too few vertices" in model.warnings[0]


@pytest.mark.parametrize("dtype", ["u1", "u2", "u4"])
def test_bounds_cover_only_indexed_vertices(b, tmp_path, dtype):
    b.show(POSITION=FIVE, indices=b.accessor([3, 1, 2], dtype))
    geometry = only(b.load(tmp_path))
    assert geometry.indices.tolist() == [3, 1, 2]
    assert (geometry.bounds.min.tolist(), geometry.bounds.max.tolist()) == ([1, 1, 0], [3, 9, 0])


def test_interleaved_view_may_end_before_its_last_stride(b, tmp_path):
    rows = np.float32([(*point, 0, 0, 1, 99) for point in TRIANGLE])
    view = b.view(rows.tobytes()[:-4], byteStride=28)
    b.show(
        POSITION=b.accessor(TRIANGLE, bufferView=view),
        NORMAL=b.accessor(TRIANGLE, bufferView=view, byteOffset=12),
    )
    geometry = only(b.load(tmp_path))
    assert_array_equal(geometry.positions, TRIANGLE)
    assert_array_equal(geometry.normals, [(0, 0, 1)] * 3)


@pytest.mark.parametrize("stored", [True, False])
def test_sparse_values_replace_the_base_or_zeros(b, tmp_path, stored):
    sparse = gltf.Sparse(
        count=1,
        indices=gltf.AccessorSparseIndices(bufferView=b.view(bytes([2, 0])), componentType=5123),
        values=gltf.AccessorSparseValues(bufferView=b.view(np.float32([7, 8, 9]).tobytes())),
    )
    b.show(POSITION=b.accessor(TRIANGLE, sparse=sparse, **({} if stored else {"bufferView": None})))
    assert only(b.load(tmp_path)).positions.tolist() == [[0, 0, 0], [int(stored), 0, 0], [7, 8, 9]]


@pytest.mark.parametrize(("dtype", "low"), [("i1", -1), ("u1", 0), ("i2", -1), ("u2", 0)])
def test_normalised_integers_span_the_unit_range(b, tmp_path, dtype, low):
    ends = [(np.iinfo(dtype).min, np.iinfo(dtype).max)] * 3
    b.show(TEXCOORD_0=b.accessor(ends, dtype, normalized=True), TEXCOORD_1=b.accessor(ends, dtype))
    geometry = only(b.load(tmp_path))
    assert_array_equal(geometry.uv0, [(low, 1)] * 3)
    assert_array_equal(geometry.uv1, ends)


@pytest.mark.parametrize("normalized", [True, False])
def test_byte_colours_become_rgba(b, tmp_path, normalized):
    b.show(COLOR_0=b.accessor([(255, 51, 0)] * 3, "u1", normalized=normalized))
    assert_allclose(only(b.load(tmp_path)).colors, [(1, 0.2, 0, 1)] * 3, atol=1e-6)


def test_broken_normals_tangents_and_uvs_are_mended_with_warnings(b, tmp_path):
    b.show(
        NORMAL=[(0, 0, 5), (0, 0, 0), (np.nan, 0, 0)],
        TANGENT=[(2, 0, 0, -1), (0, 0, 0, 0), (0, 0, 1, 1)],
        TEXCOORD_0=[(np.inf, 1), (0, 0), (0, 0)],
    )
    model = b.load(tmp_path)
    geometry = only(model)
    assert_array_equal(geometry.normals, [(0, 0, 1)] * 3)
    assert geometry.tangents[0].tolist() == [1, 0, 0, -1]
    assert not geometry.tangents[:, 2].any()
    assert geometry.uv0[0].tolist() == [0, 1]
    assert len(model.warnings) == 3


def test_normals_that_are_all_zero_mean_flat_shading(b, tmp_path):
    b.show(NORMAL=np.zeros((3, 3)), TANGENT=[(1, 0, 0, 1)] * 3)
    geometry = only(b.load(tmp_path))
    assert geometry.normals is None and geometry.tangents is None


def test_a_repeated_mistake_is_one_warning(b, tmp_path):
    for _ in range(5):
        b.show(NORMAL=[(0, 0, 2)] * 3)
    (warning,) = b.load(tmp_path).warnings
    assert warning.startswith("meshes[0].primitives[0].attributes.NORMAL and 4 more:")


def test_every_joint_is_kept_and_the_strongest_come_first(b, tmp_path):
    mesh = b.mesh(
        JOINTS_0=b.accessor([(0, 1, 2, 3)] * 3, "u1"),
        WEIGHTS_0=[(0.05, 0.3, 0.1, 0.2)] * 3,
        JOINTS_1=b.accessor([(4, 5, 200, 200)] * 3, "u1"),
        WEIGHTS_1=[(0.4, 0.01, 0, 0)] * 3,
    )
    b.node(mesh=mesh, skin=b.skin([b.node() for _ in range(6)]))
    geometry = only(b.load(tmp_path))
    assert geometry.joints[0].tolist() == [4, 1, 3, 2, 0, 5, 0, 0]
    assert_allclose(geometry.weights[0] * 1.06, [0.4, 0.3, 0.2, 0.1, 0.05, 0.01, 0, 0], atol=1e-6)
