"""Follow: the third-person camera."""

import itertools

import pytest
from pyglm import glm
from render_fixtures import cube, model
from support import tap

from ecsworld import EcsworldError, Props, Vec3
from ecsworld.components import Body, Camera, Follow, Name, Parent, Player, Prop, RigidBody, Transform
from ecsworld.components.player import Aim
from ecsworld.core.view import View
from ecsworld.maths import heading


def eye(game):
    return tuple(game.world.resource(View).eye)


def near(*point):
    return pytest.approx(point, abs=1e-3)


def look(game, yaw=0, pitch=0):
    player = game.world.get(game.player, Player)
    player.yaw, player.pitch = yaw, pitch
    game.tick()


def following(game, *arguments, **fields):
    camera = game.world.spawn(Follow(*arguments, **fields))
    look(game)
    return camera


@pytest.fixture
def box(tmp_path):
    return model(cube((0, 0.5, 0))).write(tmp_path / "box.glb")


def test_it_sits_behind_its_target_along_the_players_view(game):
    following(game, game.player)
    assert eye(game) == near(0.5, 65.5, 4.5)
    look(game, 90, -30)
    assert eye(game) == near(0.5 + 4 * 0.75**0.5, 67.5, 0.5)
    assert tuple(game.world.resource(View).forward) == near(-(0.75**0.5), -0.5, 0)


def test_the_sandboxs_camera_takes_one_and_goes_back_to_the_eye_without_it(game):
    camera = game.world.resource(Props).find("camera")
    game.world.add(camera, Follow(game.player, 3, 2))
    look(game)
    assert eye(game) == near(0.5, 66, 3.5)
    game.world.remove(camera, Follow)
    game.tick()
    assert eye(game) == near(0.5, 65.62, 0.5)


def test_a_wall_brings_it_in_at_once_and_it_eases_out(game):
    following(game)
    game.voxels.fill((-2, 64, 3), (2, 68, 3), "stone")
    game.tick()
    assert eye(game) == near(0.5, 65.5, 2.8)
    game.voxels.fill((-2, 64, 3), (2, 68, 3), "air")
    path = []
    for _ in range(120):
        game.tick()
        path.append(eye(game)[2])
    assert path == sorted(path)
    assert (path[0] < 3, path[-1]) == (True, pytest.approx(4.5))


@pytest.mark.parametrize("lens", [Camera(), Camera(120), Camera(near=0.15)])
def test_no_corner_of_the_near_plane_enters_a_wall(game, lens):
    game.voxels.fill((-2, 64, -2), (2, 67, 2), "stone")
    game.voxels.fill((-1, 64, 0), (1, 65, 0), "air")
    game.world.spawn(lens, Follow(height=2.5))
    view = game.world.resource(View)
    for yaw, pitch in itertools.product(range(0, 360, 25), range(-90, 91, 30)):
        look(game, yaw, pitch)
        for x, y in itertools.product((-1, 1), repeat=2):
            corner = Vec3(x * view.half_height * 32 / 18, y * view.half_height, -1) * view.near
            assert game.voxels.get(view.eye + heading(yaw, pitch) * corner) == "air"


def test_a_solid_prop_keeps_it_out_and_a_creature_does_not(game, box):
    following(game)
    prop = game.world.spawn(Transform((0.5, 64, 3.5), scale=(1, 3, 1)), Prop(box))
    game.tick(3)
    assert eye(game) == near(0.5, 65.5, 2.8)
    game.world.add(prop, Body())
    game.tick(120)
    assert eye(game) == near(0.5, 65.5, 4.5)


def test_it_is_not_pushed_in_by_its_target_and_outlives_it(game, box):
    target = game.world.spawn(Transform((5, 64, 5), scale=3), Prop(box))
    following(game, target)
    game.tick(3)
    assert eye(game) == near(5, 65.5, 9)
    game.world.despawn(target)
    look(game, 180)
    assert eye(game) == near(5, 65.5, 1)


def test_it_does_not_swing_with_a_target_that_tumbles(game, box):
    target = game.world.spawn(Transform((5, 90, 5)), Prop(box), RigidBody("box", spin=(0, 0, 9)))
    following(game, target)
    for _ in range(30):
        game.tick()
        assert eye(game)[0] == pytest.approx(5, abs=0.01)
    assert eye(game)[1] < 90


def test_a_parent_does_not_move_it(game):
    parent = game.world.spawn(Transform((3, 70, 1), heading(40, 10), 2))
    game.world.add(following(game), Parent(parent))
    game.tick()
    assert (eye(game), tuple(game.world.resource(View).forward)) == (near(0.5, 65.5, 4.5), near(0, 0, -1))


def test_it_and_its_target_move_evenly_between_fixed_steps(game):
    following(game)
    game.press("w")
    game.tick(60)
    places = []
    for _ in range(20):
        game._run.app.tick(1 / 144)
        places.append(eye(game)[2])
        assert game.world.get(game.player, Transform).world_matrix[3].z == pytest.approx(places[-1] - 4)
    assert [a - b for a, b in itertools.pairwise(places)] == pytest.approx([4.5 / 144] * 19, rel=1e-3)


def test_a_stair_does_not_jolt_it(game):
    game.voxels.fill((-1, 64, -9), (1, 64, -2), "oak_slab")
    following(game)
    game.press("w")
    heights = []
    for _ in range(80):
        game.tick()
        heights.append(eye(game)[1])
    assert heights[-1] == pytest.approx(66, abs=0.01)
    assert max(abs(a - b) for a, b in itertools.pairwise(heights)) < 0.15


@pytest.mark.parametrize(("height", "pitch"), [(0.5, -10), (1.5, -25), (3, -40)])
def test_what_is_dug_is_under_the_crosshair(game, height, pitch):
    following(game, height=height)
    look(game, 20, pitch)
    view = game.world.resource(View)
    seen = game.voxels.raycast(view.eye, view.forward)
    assert glm.distance(game.world.get(game.player, Aim).hit.point, seen.point) < 1e-6
    tap(game, "mouse_left")
    assert game.voxels.get(seen.position) == "air"


def test_reach_counts_from_the_player(game):
    following(game, game.world.spawn(Transform((12, 64, 0))))
    look(game, 0, -60)
    assert game.world.get(game.player, Aim).hit is None


def test_it_is_saved_with_its_target(new_game, tmp_path):
    game = new_game(world=tmp_path / "a.world")
    following(game, game.world.spawn(Name("post"), Transform((5, 64, 5))), 2, 1)
    game.close()
    game = new_game(world=tmp_path / "a.world")
    assert eye(game) == near(5, 65, 7)


def test_a_scene_names_its_target(new_game, tmp_path, box):
    props = '[[props]]\nmodel = "box.glb"\nposition = [5, 64, 5]\n'
    text = f'{props}name = "post"\n{props}components.Follow = {{ target = "post", distance = 2 }}\n'
    (tmp_path / "scene.toml").write_text(text)
    game = new_game(scene=tmp_path / "scene.toml")
    look(game)
    assert eye(game) == near(5, 65.5, 7)


@pytest.mark.parametrize(
    "fields", [{"target": 1.5}, {"target": True}, {"distance": -1}, {"distance": 1e6}, {"height": float("nan")}]
)
def test_bad_values_are_refused(fields):
    with pytest.raises(EcsworldError, match=f"A Follow's {next(iter(fields))}"):
        Follow(**fields)


def test_tall_grass_just_before_it_does_not_fill_the_picture(game):
    following(game, game.player, 5, 1.5)
    game.voxels.set((0, 64, 4), "grass")
    bare = game.screenshot()
    game.voxels.set((0, 65, 4), "tall_grass")
    assert (game.screenshot() == bare).all()
