"""What a valid file holds to no effect is named, and what is used never is."""

import numpy as np
import pygltflib as gltf
import pytest
from gltf_fixtures import QUARTER_TURN_Z, TRIANGLE, everything, solid

from ecsworld.gltf.transforms import compose

UVS = [(0, 0)] * 3
UP = [(0, 0, 1)] * 3
PRIMITIVE = "meshes[0].primitives[0]"


def attributes(b, **values):
    """Adds them in the JSON, since pygltflib has no place for some."""
    b.show()
    stored = {name: b.accessor(rows) for name, rows in values.items()}
    return lambda root: root["meshes"][0]["primitives"][0]["attributes"].update(stored)


def test_nothing_is_named_in_a_model_that_is_all_used(tmp_path):
    b = everything()
    b.document.nodes[0].extras = {}
    assert b.load(tmp_path).unused == []


@pytest.mark.parametrize(
    ("values", "line"),
    [
        ({"TEXCOORD_0": UVS, "TEXCOORD_1": UVS}, f"{PRIMITIVE}: the UV set 'TEXCOORD_1'"),
        ({"COLOR_0": UP, "COLOR_1": UP}, f"{PRIMITIVE}: the colour set 'COLOR_1'"),
        ({"_HEAT": [1, 2, 3]}, f"{PRIMITIVE}: the vertex attribute '_HEAT'"),
        ({"TANGENT": [(1, 0, 0, 1)] * 3}, f"{PRIMITIVE}: the vertex attribute 'TANGENT'"),
        ({"JOINTS_1": [(0, 0, 0, 0)] * 3}, f"{PRIMITIVE}: the vertex attribute 'JOINTS_1'"),
        (
            {"JOINTS_0": [(0, 0, 0, 0)] * 3, "WEIGHTS_0": [(1, 0, 0, 0)] * 3},
            "nodes[0]: joints and weights with no skin",
        ),
    ],
)
def test_attributes(b, tmp_path, values, line):
    model = b.load(tmp_path, attributes(b, **values))
    assert (model.unused, model.warnings) == ([line], [])


def test_a_third_uv_set_is_named_though_a_texture_asks_for_it(b, tmp_path):
    image = b.texture(solid((255, 0, 0)))
    base, glow, dents = (gltf.TextureInfo(index=image, texCoord=number) for number in range(3))
    pbr = gltf.PbrMetallicRoughness(baseColorTexture=base, metallicRoughnessTexture=glow)
    material = b.material(pbrMetallicRoughness=pbr, emissiveTexture=dents)
    b.show(TEXCOORD_0=UVS, TEXCOORD_1=UVS, TEXCOORD_2=UVS, material=material)
    assert b.load(tmp_path).unused == [f"{PRIMITIVE}: the UV set 'TEXCOORD_2'"]


@pytest.mark.parametrize("name", ["NORMAL", "TANGENT", "COLOR_0", "_HEAT"])
def test_morphs_of_what_is_absent_or_cannot_be_morphed(b, tmp_path, name):
    b.show(targets=[{"POSITION": b.accessor(UP), name: b.accessor(UP)}] * 2)
    (line,) = b.load(tmp_path).unused
    assert line.startswith(f"{PRIMITIVE}: morphs of the ") and line.endswith(f"'{name}'")


def test_what_only_another_scene_uses(b, tmp_path):
    other, shown = (b.show(material=b.material()) for _ in range(2))
    b.clip(other, "scale", [0, 1], TRIANGLE[1:])
    b.clip(shown, "scale", [0, 1], TRIANGLE[1:])
    b.document.scenes, b.document.scene = [gltf.Scene(nodes=[other]), gltf.Scene(nodes=[shown])], 1
    places = [line.partition(":")[0] for line in b.load(tmp_path).unused]
    assert places == ["scenes[0]", "meshes[0]", "materials[0]", "animations[0]"]


def test_cameras_extras_and_directional_lights(b, tmp_path):
    b.document.extensions = {"KHR_lights_punctual": {"lights": [{"type": "point"}, {"type": "directional"}]}}
    for light in range(2):
        b.node(mesh=b.mesh(), extras={"health": 3}, extensions={"KHR_lights_punctual": {"light": light}})
    model = b.load(tmp_path, lambda root: root.update(cameras=[{"type": "perspective"}]))
    places = {line.partition(":")[0] for line in model.unused}
    assert (places, model.warnings) == ({"cameras", "nodes[0].extras and 1 more", "nodes[1]"}, [])


def test_custom_attributes_of_instances(b, tmp_path):
    copies = {"TRANSLATION": b.accessor(TRIANGLE), "_COLOR_0": b.accessor(UP)}
    b.node(mesh=b.mesh(), extensions={"EXT_mesh_gpu_instancing": {"attributes": copies}})
    assert b.load(tmp_path).unused == ["nodes[0]: the instance attribute '_COLOR_0'"]


@pytest.mark.parametrize("size", [1e-4, 1, 1e4])
def test_a_shear_but_no_other_matrix(b, tmp_path, size):
    (turned,) = compose(np.ones((1, 3)), np.array([QUARTER_TURN_Z]), np.array([(-size, 2 * size, 0)]))
    sheared = np.diag([size, size, size, 1.0])
    sheared[0, 1] = size / 10
    for matrix in (turned, sheared):
        b.node(mesh=b.mesh(), matrix=matrix.T.ravel().tolist())
    assert b.load(tmp_path).unused == ["nodes[1]: the shear of a matrix"]
