"""Skins, morphs and keyframes."""

import numpy as np
import pygltflib as gltf
import pytest
from gltf_fixtures import QUARTER_TURN_Z, TRIANGLE, assert_sound_geometry
from numpy.testing import assert_allclose, assert_array_equal

from ecsworld.gltf import bounds, is_skinned, posed


def skinned_mesh(b, **fields):
    return b.mesh(JOINTS_0=b.accessor([(0, 99, 0, 0)] * 3, "u1"), WEIGHTS_0=[(1, 0, 0, 0)] * 3, **fields)


def pose(model):
    index, node = next((index, node) for index, node in enumerate(model.nodes) if node.mesh is not None)
    result = posed(model, index, model.meshes[node.mesh][0])
    assert_sound_geometry(model, result)
    return result


def test_rigid_geometry_is_its_own_pose(b, tmp_path):
    b.show()
    model = b.load(tmp_path)
    assert pose(model) is model.meshes[0][0]


def test_skin_places_vertices_and_the_mesh_node_does_not(b, tmp_path):
    inverse_bind = np.eye(4)
    inverse_bind[0, 3] = -1
    joint = b.node(translation=[0, 0, 5], rotation=QUARTER_TURN_Z)
    mesh = skinned_mesh(b, NORMAL=[(1, 0, 0)] * 3)
    b.node(mesh=mesh, skin=b.skin([joint], [inverse_bind]), translation=[100, 0, 0])
    model = b.load(tmp_path)
    assert is_skinned(model.nodes[1], model.meshes[0][0])
    assert_allclose(pose(model).positions, [(0, -1, 5), (0, 0, 5), (-1, -1, 5)], atol=1e-6)
    assert_allclose(pose(model).normals, [(0, 1, 0)] * 3, atol=1e-6)
    assert_allclose(bounds(model, posed=True).min, [-1, -1, 5], atol=1e-6)
    assert_allclose(bounds(model, posed=False).min, [100, 0, 0])
    assert_allclose(bounds(model, matrix=np.diag([1.0, 1, -2, 1])).min, [-1, -1, -10], atol=1e-6)


def test_mirrored_joint_keeps_faces_on_the_side_of_their_normals(b, tmp_path):
    b.node(mesh=skinned_mesh(b, NORMAL=[(0, 0, 1)] * 3), skin=b.skin([b.node(scale=[-1, 1, 1])]))
    result = pose(b.load(tmp_path))
    first, second, third = result.positions[result.indices]
    assert_allclose(np.cross(second - first, third - first), [0, 0, 1])
    assert_allclose(result.normals, [(0, 0, 1)] * 3)


def test_joints_outside_the_scene_come_in_without_their_meshes(b, tmp_path):
    joint = b.node(translation=[1, 0, 0])
    b.node(children=[joint], translation=[0, 2, 0], mesh=b.mesh())
    b.document.scenes = [gltf.Scene(nodes=[b.node(mesh=skinned_mesh(b), skin=b.skin([joint]))])]
    model = b.load(tmp_path)
    assert_allclose(pose(model).positions[0], [1, 2, 0])
    assert len(model.meshes) == 1 and "outside the scene" in model.warnings[0]


@pytest.mark.parametrize(("node_weights", "lift"), [(None, 0.5), ([2], 2)])
def test_morphs_use_the_node_weights_else_the_mesh_weights(b, tmp_path, node_weights, lift):
    b.show(targets=[{"POSITION": b.accessor([(0, 0, 1)] * 3)}])
    b.document.meshes[0].weights = [0.5]
    model = b.load(tmp_path, lambda root: root["nodes"][0].update(weights=node_weights))
    assert_allclose(pose(model).positions, np.add(TRIANGLE, (0, 0, lift)))
    assert (bounds(model).max[2], bounds(model, posed=False).max[2]) == (lift, 0)


def test_morphs_apply_before_the_skin(b, tmp_path):
    mesh = skinned_mesh(b, targets=[{"POSITION": b.accessor([(1, 0, 0)] * 3)}])
    b.document.meshes[mesh].weights = [1]
    b.node(mesh=mesh, skin=b.skin([b.node(rotation=QUARTER_TURN_Z)]))
    assert_allclose(pose(b.load(tmp_path)).positions[0], [0, 1, 0], atol=1e-6)


def test_channel_follows_its_node_to_the_new_index(b, tmp_path):
    child = b.node(name="child")
    b.node(children=[child])
    turns = b.accessor([(0, 0, 0, 127), (0, 0, 90, 90)], "i1", normalized=True)
    b.clip(child, "rotation", [0.5, 2], turns, "STEP")
    model = b.load(tmp_path)
    (channel,) = model.clips[0].channels
    assert (model.nodes[channel.node].name, channel.interpolation, model.clips[0].duration) == (
        "child",
        "STEP",
        2,
    )
    assert_allclose(channel.values, [(0, 0, 0, 1), QUARTER_TURN_Z], atol=1e-6)


def test_cubic_weights_are_split_by_key_then_part_then_target(b, tmp_path):
    node = b.show(targets=[{"POSITION": b.accessor(TRIANGLE)}] * 2)
    b.clip(node, "weights", [0, 1], np.arange(12), "CUBICSPLINE")
    assert_array_equal(b.load(tmp_path).clips[0].channels[0].values, np.arange(12).reshape(2, 3, 2))


def test_cubic_rotation_tangents_are_not_normalised(b, tmp_path):
    b.clip(b.show(), "rotation", [0], [(0, 0, 0, 0), (0, 0, 0, 2), (5, 0, 0, 0)], "CUBICSPLINE")
    assert b.load(tmp_path).clips[0].channels[0].values.tolist() == [[[0, 0, 0, 0], [0, 0, 0, 1], [5, 0, 0, 0]]]


def test_repeated_times_become_a_very_short_step(b, tmp_path):
    b.clip(b.show(), "scale", [0, 1, 1], TRIANGLE)
    model = b.load(tmp_path)
    assert_allclose(model.clips[0].channels[0].times, [0, 1, 1], atol=1e-5)
    assert "do not increase" in model.warnings[0]


@pytest.mark.parametrize(
    ("path", "times", "values", "cause"),
    [
        ("scale", [0, 1], TRIANGLE, "do not match"),
        ("scale", [0], [(np.nan, 0, 0)], "NaN"),
        ("scale", [np.nan], [(1, 1, 1)], "NaN"),
        ("weights", [0], [1], "do not match"),
        ("pointer", [0], [1], "Only translation"),
    ],
)
def test_unusable_channel_is_skipped_with_a_warning(b, tmp_path, path, times, values, cause):
    b.clip(b.show(), path, times, values)
    model = b.load(tmp_path)
    assert model.clips[0].channels == []
    assert cause in model.warnings[0]
