import json
import math

import numpy as np
import pygltflib as gltf
import pytest
from gltf_fixtures import QUARTER_TURN_Z, everything
from numpy.testing import assert_allclose

from ecsworld.gltf import bounds, describe
from ecsworld.gltf.model import GltfLight
from ecsworld.gltf.transforms import compose, decompose


def names(model):
    return [(node.name, node.parent) for node in model.nodes]


@pytest.mark.parametrize(
    ("scenes", "scene", "shown"),
    [([[0], [1]], 1, ["b"]), ([[0], [1]], None, ["a"]), ([], None, ["a", "b"]), ([[0], [1]], 7, ["a"])],
)
def test_shows_the_default_scene_else_the_first_else_all_roots(b, tmp_path, scenes, scene, shown):
    b.node(name="a")
    b.node(name="b")
    b.document.scenes, b.document.scene = [gltf.Scene(nodes=nodes) for nodes in scenes], scene
    assert [node.name for node in b.load(tmp_path).nodes] == shown


def test_parents_come_first_and_carry_their_children(b, tmp_path):
    child = b.node(name="child", translation=[1, 0, 0], mesh=b.mesh())
    b.node(name="top", children=[child], translation=[0, 0, 5], rotation=QUARTER_TURN_Z, scale=[2, 3, 4], mesh=0)
    model = b.load(tmp_path)
    assert names(model) == [("top", -1), ("child", 0)]
    assert_allclose(model.rest[1] @ [0, 1, 0, 1], [-3, 2, 5, 1], atol=1e-12)
    assert len(model.meshes) == 1 and describe(model)["primitives"] == 2


def test_node_listed_twice_is_shown_once_under_its_parent(b, tmp_path):
    child = b.node(name="child", mesh=b.mesh())
    top = b.node(name="top", children=[child, child])
    b.document.scenes = [gltf.Scene(nodes=[child, top])]
    model = b.load(tmp_path)
    assert names(model) == [("top", -1), ("child", 0)]
    assert len(model.warnings) == 2


def test_matrix_is_column_major_and_keeps_its_shear(b, tmp_path):
    matrix = np.array([[1, 0.5, 0, 7], [0, 1, 0, 8], [0, 0, 1, 9], [0, 0, 0, 1]])
    b.node(matrix=matrix.T.ravel().tolist())
    (node,) = b.load(tmp_path).nodes
    assert_allclose(node.matrix, matrix)
    assert node.translation.tolist() == [7, 8, 9]


def test_decomposing_inverts_composing_for_mirrors_and_flattened_axes():
    random = np.random.default_rng(1)
    rotations = random.normal(size=(300, 4))
    rotations[:4] = np.eye(4)  # half turns, and none
    rotations /= np.linalg.norm(rotations, axis=1, keepdims=True)
    scales = random.choice([-2, -0.001, 0, 1, 300], (300, 3))
    matrices = compose(random.normal(size=(300, 3)), rotations, scales)
    assert_allclose(compose(*decompose(matrices)), matrices, atol=1e-8)


def test_exporter_slips_in_nodes_are_warnings(b, tmp_path):
    b.node(
        mesh=b.mesh(material=-1),
        rotation=[0, 0, 0, 0],
        translation=[1, 2, 3],
        matrix=np.eye(4).ravel().tolist(),
    )
    model = b.load(tmp_path, lambda root: root["nodes"][0].update(mesh=0.0, skin=None, name=7))
    assert_allclose(model.rest[0] @ [1, 0, 0, 1], [2, 2, 3, 1])
    assert len(model.warnings) == 3


def test_gpu_instances_apply_before_their_node(b, tmp_path):
    attributes = {
        "TRANSLATION": b.accessor([(0, 0, 0), (10, 0, 0)]),
        "ROTATION": b.accessor([(0, 0, 0, 32767), (0, 0, 23170, 23170)], "i2", normalized=True),
    }
    b.node(mesh=b.mesh(), scale=[2, 2, 2], extensions={"EXT_mesh_gpu_instancing": {"attributes": attributes}})
    model = b.load(tmp_path)
    assert_allclose(model.nodes[0].instances[1] @ [1, 0, 0, 1], [10, 1, 0, 1], atol=1e-6)
    assert_allclose(bounds(model).max, [20, 2, 0], atol=1e-6)
    assert describe(model)["triangles"] == 2


def test_lights_get_their_defaults(b, tmp_path):
    b.document.extensions = {"KHR_lights_punctual": {"lights": [{"type": "point"}, {"type": "spot", "range": 3}]}}
    b.node(extensions={"KHR_lights_punctual": {"light": 1}})
    model = b.load(tmp_path)
    assert model.lights[model.nodes[0].light] == GltfLight("", "spot", (1, 1, 1), 1, 3, 0, math.pi / 4)


def test_description_is_json_and_names_what_is_unsupported(tmp_path):
    model = everything().load(tmp_path, lambda root: root["materials"][0]["extensions"].update(ACME_fur={}))
    found = json.loads(json.dumps(describe(model), allow_nan=False))
    assert (found["primitives"], found["triangles"]) == (4, 1)
    assert found["animations"] == [{"name": "rotation", "duration": 1}, {"name": "weights", "duration": 2}]
    assert found["images"] == [{"name": "", "width": 2, "height": 2}]
    assert found["extensions_unsupported"] == ["ACME_fur"]
    (warning,) = found["warnings"]
    assert "ACME_fur" in warning


def test_empty_model_loads_with_a_warning_and_a_zero_box(b, tmp_path):
    found = describe(b.load(tmp_path))
    assert found["bounds"] == {"min": [0, 0, 0], "max": [0, 0, 0]}
    assert found["warnings"] == ["The scene has nothing to draw."]
