"""Rays and the crosshair, on props."""

import math

import numpy as np
import pytest
from collision_fixtures import box, model, put, quad
from gltf_fixtures import Builder
from support import tap, view

from ecsworld import EcsworldError, Physics, Props, Vec3
from ecsworld.components import Camera, Collider, Material, Parent, Primitive, Prop, Transform
from ecsworld.components.player import Aim
from ecsworld.props.table import PrimitiveTable

POSTS = {"left": box((-2, 0, -0.5), (-1, 3, 0.5)), "right": box((1, 0, -0.5), (2, 3, 0.5))}
NORTH = (0, 0, -1)


def cast(game, *ray, **options):
    return game.world.resource(Physics).raycast(*ray, **options)


def test_a_ray_reports_the_nearer_of_prop_and_block(game, tmp_path):
    prop = put(game, model(tmp_path, **POSTS), (0, 64, -5))
    game.voxels.fill((-3, 64, -9), (3, 66, -9), "stone")
    hit = cast(game, (1.5, 65, 0), NORTH)
    assert (hit.prop, hit.voxel, game.world.get(hit.primitive, Primitive).node_name) == (prop, None, "right")
    assert (*hit.point, *hit.normal, hit.distance) == pytest.approx((1.5, 65, -4.5, 0, 0, 1, 4.5))
    assert game.voxels.raycast((1.5, 65, 0), NORTH).distance == 8
    between = cast(game, (0, 65, 0), NORTH)
    assert (between.prop, between.voxel.block, between.normal) == (None, "stone", Vec3(0, 0, 1))
    assert cast(game, (1.5, 65, 0), NORTH, 4.4) is None
    assert cast(game, (1.5, 65, 0), NORTH, ignore=prop).voxel
    assert cast(game, (1.5, 65, -12), (0, 0, 1)).voxel
    assert cast(game, (1.5, 65, -1e6), (0, 0, 1), math.inf, blocks=False).point.z == pytest.approx(-5.5)
    with pytest.raises(EcsworldError, match="direction"):
        cast(game, (0, 0, 0), (0, 0, 0), blocks=False)


def test_a_change_of_collider_applies_at_once_and_leaves_no_row_behind(game, tmp_path):
    collider = Collider()
    prop = put(game, model(tmp_path, **POSTS), (0, 64, -5), collider)
    post, gap = ((1.5, 65, 0), NORTH), ((0, 65, 0), NORTH)
    collider.shape = "box"
    assert (cast(game, *gap).prop, cast(game, *gap).primitive) == (prop, None)
    collider.shape = "none"
    assert cast(game, *post) is None and cast(game, *post, non_solid=True).prop == prop
    game.world.remove(prop, Collider)
    assert cast(game, *post).prop == prop and cast(game, *gap) is None
    game.world.get(cast(game, *post).primitive, Primitive).visible = False
    assert cast(game, *post) is None
    game.world.add(prop, Collider("box"), Transform((0, 64, -7)))
    game.tick()
    assert cast(game, *gap).distance == pytest.approx(6.5)
    game.world.despawn(prop)
    assert cast(game, *gap) is None and len(game.world.resource(PrimitiveTable)) == 0


def test_a_turned_mirrored_and_stretched_model_is_met_where_it_is_drawn(new_game, tmp_path):
    game = new_game(size=(48, 48))
    path = model(tmp_path, foot=box((0, 0, 0), (2, 0.5, 0.5)), leg=box((0, 0, 0), (0.5, 2, 0.5)))
    put(game, path, (1, 65, -3), Material(color="red", unlit=True), turn=35, scale=(-1.5, 1, 2))
    pixels = view(game, (0, 66, 0), (0, 66, -3)).astype(int)
    drawn = pixels[..., 0] > pixels[..., 1:].max(axis=2) + 80
    half = math.tan(math.radians(game.world.query(Camera)[0][1][0].field_of_view / 2))
    across = (np.arange(48) - 23.5) / 24 * half
    met = np.array([[cast(game, (0, 66, 0), (x, -y, -1), blocks=False) is not None for x in across] for y in across])
    assert drawn.sum() > 150 and (drawn != met).sum() < 0.08 * drawn.sum()


def test_a_skinned_part_is_met_by_its_posed_triangles(game, tmp_path):
    b = Builder()
    mesh = b.mesh(JOINTS_0=b.accessor([(0, 0, 0, 0)] * 3, "u1"), WEIGHTS_0=[(1, 0, 0, 0)] * 3)
    b.node(mesh=mesh, skin=b.skin([b.node(name="bone")]))
    prop = put(game, b.write(tmp_path / "skin.glb"), (0, 64, -5))
    assert cast(game, (0.4, 64.4, 0), NORTH).prop == prop and cast(game, (0.9, 64.9, 0), NORTH) is None
    game.world.get(game.world.resource(Props).node(prop, "bone"), Transform).position.y = 3
    game.tick()
    assert cast(game, (0.4, 64.4, 0), NORTH) is None and cast(game, (0.4, 67.4, 0), NORTH).prop == prop


@pytest.mark.parametrize(("wall", "cell"), [(-2.1, -2), (-2.9, -3), (-3, -3)])
def test_aiming_stops_at_a_prop_and_blocks_go_on_this_side_of_it(game, tmp_path, wall, cell):
    path = model(tmp_path, wall=quad((-2, 0, 0), (2, 0, 0), (2, 3, 0), (-2, 3, 0)))
    prop = put(game, path, (0, 64, wall))
    game.world.spawn(Transform((0, 0, -0.2)), Prop(path), Parent(game.player))
    game.voxels.set((0, 65, -4), "stone")
    tap(game, "mouse_left")
    tap(game, "mouse_left")
    aim = game.world.get(game.player, Aim)
    assert (aim.hit.prop, aim.hit.voxel, game.voxels.get((0, 65, -4))) == (prop, None, "stone")
    tap(game, "mouse_right")
    game.tick()
    assert (aim.hit.prop, aim.hit.voxel.position, aim.hit.voxel.block) == (None, (0, 65, cell), "oak_planks")
