"""A model whose vertices are millions of metres from its origin is drawn and met as one near it is."""

import numpy as np
import pytest
from gltf_fixtures import Builder
from render_fixtures import GROUND, cube, lab_fixtures, paint
from rigs import turn

from ecsworld import Mesh, Physics
from ecsworld.components import Animation, Collider, Material, Player, Transform
from ecsworld.components.mesh import mesh_from_bytes, mesh_to_bytes

shared_game, lab = lab_fixtures(radius=1, size=(64, 48))
MAP = np.array([500_000.0, 2_000, -4_000_000])
SPOT = np.array([8.03, GROUND + 2.07, 8.11])
NOWHERE = np.zeros(3)
WAYS = "node", "parent", "Transform", "instance", "morph", "joint", "bind matrix", "skin and Transform", "far joint"


def place(lab, way, far, *components):
    """A cube at SPOT. way says what takes its vertices back from far."""
    b, shape, back = Builder(), cube(NOWHERE if way == "far joint" else far), (-far).tolist()
    fields = {**shape, "material": paint(b, "red")}
    if way in WAYS[5:]:
        bind = np.identity(4)
        bind[:3, 3] = -far * (way == "bind matrix")
        where = {"joint": back, "far joint": far.tolist()}.get(way, [0, 0, 0])
        skin = b.skin([b.node(), b.node(translation=where), b.node(translation=where)], [np.identity(4), bind, bind])
        bound = {"JOINTS_0": b.accessor([(1, 2, 0, 0)] * 24, "u1"), "WEIGHTS_0": [(0.3, 0.7, 0, 0)] * 24}
        b.node(mesh=b.mesh(**fields, **bound), skin=skin)
    elif way == "instance":
        copies = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": b.accessor([back])}}}
        b.node(mesh=b.mesh(**fields), extensions=copies)
    elif way == "morph":
        b.node(mesh=b.mesh(**fields, targets=[{"POSITION": b.accessor([(0.1, 0, 0.1)] * 24)}]), translation=back)
        b.document.meshes[0].weights = [0.7]
    else:
        shown = b.node(mesh=b.mesh(**fields), translation=back if way == "node" else None)
        b.node(children=[shown], translation=back if way == "parent" else None)
    return lab.place(b, SPOT - far * (way in ("Transform", "skin and Transform", "far joint")), *components)


def survey(lab, prop):
    """A picture with its shadow, and where three rays meet it. It is then taken away."""
    picture, physics = lab.look(SPOT + np.array([2.04, 1.5, 2.13]), SPOT - (0, 1, 0)), lab.world.resource(Physics)
    points = [physics.raycast(SPOT + 3 * axis, -axis, blocks=False).point for axis in np.identity(3)]
    lab.world.despawn(prop)
    return picture, np.array(points)


def assert_alike(near, far):
    assert near[0].where("red").sum() > 100
    assert (near[0].difference(far[0]) > 12).sum() <= 2 and far[1] == pytest.approx(near[1], abs=1e-3)


@pytest.mark.parametrize("way", WAYS)
def test_the_picture_the_shadow_and_rays_are_the_same(lab, way):
    lab.set_quality("medium")
    assert_alike(*(survey(lab, place(lab, way, far)) for far in (NOWHERE, MAP)))


@pytest.mark.parametrize("collider", ["mesh", "box"])
@pytest.mark.parametrize("way", ["Transform", "skin and Transform"])
def test_a_body_waits_for_it_and_stands_on_it(lab, way, collider):
    lab.world.get(lab.game.player, Player).flying = False
    lab.game.teleport(top := SPOT + np.array([0.7, 0.5, 0]))
    place(lab, way, MAP, Collider(collider))
    lab.game.tick(5)
    lab.game.settle()
    lab.game.tick(5)
    assert tuple(lab.game.position) == pytest.approx(top, abs=1e-3)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_mesh_from_arrays_keeps_the_precision_that_it_was_given(lab, dtype):
    def shown(far):
        shape = Mesh.box(1 if dtype is np.float32 else 0.93)
        mesh = Mesh((shape.positions + far).astype(dtype), shape.indices)
        assert mesh.positions.dtype == np.float32 and mesh_from_bytes(mesh_to_bytes(mesh)) == mesh
        return lab.place(mesh, SPOT - far, Material(color=(0.735, 0, 0), unlit=True))

    assert_alike(*(survey(lab, shown(far)) for far in (NOWHERE, MAP)))


def test_a_skin_that_turns_far_from_its_origin_is_steady(lab):
    def shown(far):
        b, bind = Builder(), np.identity(4)
        bind[:3, 3] = -far
        skin = b.skin([b.node(translation=far.tolist())], [bind])
        bound = {"JOINTS_0": b.accessor([(0, 0, 0, 0)] * 24, "u1"), "WEIGHTS_0": [(1, 0, 0, 0)] * 24}
        b.node(mesh=b.mesh(**cube(far), **bound, material=paint(b, "red")), skin=skin)
        b.clip(0, "rotation", [0, 1], [turn("y", 0), turn("y", 90)])
        return lab.place(b, SPOT - far, Animation(0, time=0.3))

    assert_alike(*(survey(lab, shown(far)) for far in (NOWHERE, MAP)))


def test_a_short_move_of_a_far_node_is_not_taken_for_rounding(lab):
    b = Builder()
    b.node(name="gate", mesh=b.mesh(), translation=MAP.tolist())
    b.clip(0, "translation", [0, 1], [MAP, MAP + np.array([0, 0, 0.5])])
    gate = lab.props.node(lab.place(b, SPOT - MAP, Animation(0, time=0.6)), "gate")
    lab.game.settle()
    assert lab.world.get(gate, Transform).position.z - MAP[2] == pytest.approx(0.3)
