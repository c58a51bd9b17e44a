"""Meshes made from arrays go through the prop pipeline."""

import copy
import gc
from dataclasses import dataclass

import numpy as np
import pytest
from PIL import Image
from support import frame, middle, view

from ecsworld import EcsworldError, Hud, Mesh, Physics, Props
from ecsworld.components import Collider, Material, Primitive, Prop, Transform
from ecsworld.components.mesh import mesh_from_bytes, mesh_to_bytes
from ecsworld.gpu import gl
from ecsworld.props.assets import Models
from ecsworld.render.props.gpu_model import GpuModels
from ecsworld.render.props.instances import Batches
from ecsworld.render.props.queue import SolidProps

pytestmark = pytest.mark.draws

SQUARE = [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]
QUAD = [(0, 1, 2), (0, 2, 3)]
UVS = [(0, 1), (1, 1), (1, 0), (0, 0)]
QUARTERS = np.array([[(200, 0, 0), (0, 200, 0)], [(0, 0, 200), (128, 128, 128)]], np.uint8)
UNLIT = Material(unlit=True)


def quarters(pixels):
    return np.array([[pixels[y, x] for x in (13, 18)] for y in (6, 11)])


def test_colours_and_textures_are_srgb_and_the_right_way_up(game, tmp_path):
    Image.fromarray(QUARTERS).save(tmp_path / "quarters.png")
    mesh = Mesh(SQUARE, QUAD, uvs=UVS, texture=QUARTERS, pixelated=True)
    assert mesh == Mesh(SQUARE, QUAD, uvs=UVS, texture=tmp_path / "quarters.png", pixelated=True)
    game.world.spawn(prop := Prop(mesh), Transform((0, 70, -2)), UNLIT)
    assert quarters(view(game, (0, 70, 0), (0, 70, -2))) == pytest.approx(QUARTERS, abs=7)
    prop.model = Mesh.box((2, 2, 0.01), texture=QUARTERS, pixelated=True)
    assert quarters(game.screenshot()) == pytest.approx(QUARTERS, abs=7)
    prop.model = Mesh(SQUARE, QUAD, colors=[(0.5, 0.25, 0.75)] * 4)
    assert middle(game.screenshot()) == pytest.approx((128, 64, 191), abs=3)


def test_a_back_is_hidden_unless_double_sided_and_alpha_blends(game):
    sky = middle(view(game, (0, 70, 0), (0, 73, 2)))
    black = np.zeros((4, 4), np.uint8) + np.uint8((0, 0, 0, 128))
    game.world.spawn(prop := Prop(Mesh(SQUARE, QUAD, colors=black)), Transform((0, 73, 2), scale=9), UNLIT)
    assert middle(game.screenshot()) == pytest.approx(sky)
    prop.model = Mesh(SQUARE, QUAD, colors=black, double_sided=True)
    assert middle(game.screenshot()) / sky == pytest.approx([0.5 ** (1 / 2.2)] * 3, abs=0.03)


def test_a_mesh_is_lit_and_casts_a_shadow(new_game):
    game = new_game(quality="medium", size=(64, 36))
    before = view(game, (0.5, 76, 0.5), (0.5, 64, 0.5)).astype(int)
    game.world.spawn(Prop(Mesh.sphere(1.5)), Transform((0.5, 67, 0.5)), Material("red"))
    after = game.screenshot().astype(int)
    ball = after[..., 0] > after[..., 1] + 40
    assert np.ptp(after[ball][:, 0]) > 40
    assert ((after[..., 1] < before[..., 1] - 25) & ~ball).sum() > 15


def test_it_collides_as_it_is_drawn(game):
    ramp = Mesh([(-2, 0, 2), (2, 0, 2), (2, 2, -2), (-2, 2, -2)], QUAD)
    entity = game.world.spawn(Prop(ramp), Transform((0, 64, -6)))
    game.tick()
    physics = game.world.resource(Physics)
    assert physics.raycast((0, 80, -6), (0, -1, 0)).point.y == pytest.approx(65)
    (part,) = game.world.resource(Props).primitives(entity)
    assert game.world.get(part, Primitive).triangles == 2
    game.world.add(entity, Collider("box"))
    game.teleport((0, 67, -6))
    game.tick(30)
    assert game.position.y == pytest.approx(66, abs=0.01)


def test_equal_meshes_are_one_draw(game):
    for x in range(-2, 3):
        game.world.spawn(Prop(Mesh.box(0.5)), Transform((x, 65, -6)), Material((x / 4 + 0.5, 0, 0)))
    game.tick()
    assert [count for _, _, count in game.world.resource(SolidProps).runs()] == [5]


def test_replacing_a_mesh_on_every_tick_shows_at_once_and_leaks_nothing(game):
    def held():
        gc.collect()
        models, batches = game.world.resource(Models), game.world.resource(Batches)
        on_gpu = [sum(map(ask, range(1, 600))) for ask in (gl.glIsBuffer, gl.glIsTexture, gl.glIsVertexArray)]
        return on_gpu, len(models.assets), len(batches), len(models._forests), len(game.world.query(Primitive))

    def show(red):
        prop.model = Mesh.box(texture=np.full((2, 2, 3), (red, 0, 0), np.uint8))
        assert int(frame(game)[6, 18, 0]) == pytest.approx(red, abs=3)
        assert game.world.resource(Physics).raycast((0.5, 65.6, 0), (0, 0, -1)).distance == pytest.approx(1)

    entity = game.world.spawn(prop := Prop(Mesh.box()), Transform((0.5, 65.6, -2), scale=2), UNLIT)
    game.world.resource(Hud).visible = False
    show(50)
    # With no time to spare, a model from a file would wait for a later frame.
    game.world.resource(Models)._workers.deadline = lambda *_, **__: 0.0
    before = held()
    for red in range(60, 200, 10):
        show(red)
    assert held() == before
    game.world.despawn(entity)
    game.tick()
    assert held()[1:] == (0, 0, 0, 0) and not game.world.resource(GpuModels)


@pytest.mark.parametrize(
    ("mesh", "size"),
    [(Mesh.box((1, 2, 3)), (1, 2, 3)), (Mesh.sphere(2), (4, 4, 4)), (Mesh.plane(3, 5), (3, 0, 5))],
    ids=["box", "sphere", "plane"],
)
def test_a_ready_made_mesh_is_centred_and_faces_outwards(mesh, size):
    assert mesh.positions.max(axis=0) == pytest.approx(np.array(size) / 2)
    assert mesh.positions.min(axis=0) == pytest.approx(np.array(size) / -2)
    a, b, c = mesh.positions[mesh.indices.T]
    assert ((np.cross(b - a, c - a) * (a + b + c + (0, 1e-3, 0))).sum(axis=1) > 0).all()


def test_a_mesh_is_a_value_that_survives_saving():
    positions = np.array(SQUARE, np.float32).reshape(2, 2, 3)
    mesh = Mesh(positions, QUAD, normals="smooth", colors=np.eye(4), uvs=UVS, texture=QUARTERS, double_sided=True)
    positions[:] = 0
    assert mesh.positions[0, 0] == -1 and mesh.normals.tolist() == [[0, 0, 1]] * 4
    with pytest.raises(ValueError, match="read-only"):
        mesh.positions[0] = 1
    data = mesh_to_bytes(mesh)
    assert mesh_from_bytes(data) == copy.deepcopy(mesh) == mesh != Mesh(SQUARE, QUAD)
    assert mesh_from_bytes(mesh_to_bytes(Mesh.sphere())) == Mesh.sphere()
    with pytest.raises(EcsworldError, match="damaged"):
        mesh_from_bytes(data[:-30])


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"positions": []}, "no positions"),
        ({"positions": [(0, 0), (1, 0), (0, 1)]}, r"shape \(n, 3\), not \(3, 2\)"),
        ({"positions": [(0, 0, 0), (1, 0)]}, "rows of one length"),
        ({"positions": [*SQUARE[:3], (0, np.nan, 0)]}, r"not nan at \[3, 1\]"),
        ({"positions": np.array(SQUARE) * 1e300}, "finite and below"),
        ({"positions": "cube"}, "array of numbers, not 'cube'"),
        ({"indices": None}, "3 at a time with no indices, and there are 4"),
        ({"indices": [(0, 1, 2, 3)] * 3}, r"cannot have the shape \(3, 4\)"),
        ({"indices": [1, 2, 4]}, "from 0 to 3.*not 4"),
        ({"indices": [-1, 1, 2]}, "not -1"),
        ({"indices": [0.0, 1.0, 2.0]}, "whole numbers"),
        ({"normals": [(0, 0, 1)]}, "each of its 4 vertices, and have 1"),
        ({"colors": [(255, 0, 0)] * 4}, "uint8"),
        ({"texture": QUARTERS}, "needs uvs"),
        ({"uvs": UVS, "texture": np.zeros((2, 2, 2))}, "height, width, 3 or 4"),
        ({"uvs": UVS, "texture": "absent.png"}, "Cannot read the image absent.png"),
    ],
)
def test_bad_arrays_are_refused_with_the_cause(options, said):
    with pytest.raises(EcsworldError, match=said):
        Mesh(**{"positions": SQUARE, "indices": QUAD, **options})


def test_a_saved_entity_keeps_its_mesh(new_game, tmp_path):
    @dataclass
    class Kept:
        pass

    options = {"world": tmp_path / "w", "plugins": [lambda app: app.add_component(Kept)]}
    mesh = Mesh.sphere(texture=QUARTERS)
    with new_game(**options) as game:
        game.world.spawn(Prop(mesh), Transform((0, 65, -3)), Kept())
    world = new_game(**options).world
    assert [prop.model for _, (prop,) in world.query(Prop)] == [mesh]
    assert world.resource(Physics).raycast((0, 70, -3), (0, -1, 0)).distance == pytest.approx(4.5)


def test_a_mesh_spawned_without_a_prop_says_so(game):
    with pytest.raises(EcsworldError, match=r"Prop\(mesh\)"):
        game.world.spawn(Mesh.box())


def test_a_texture_file_of_deep_grey_keeps_its_shade(tmp_path):
    Image.fromarray(np.full((2, 2), 0x8000, np.uint16)).save(tmp_path / "grey.png")
    assert Mesh.box(texture=tmp_path / "grey.png").texture[0, 0].tolist() == [128, 128, 128, 255]
