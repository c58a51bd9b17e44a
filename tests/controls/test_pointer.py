"""The pointer, its capture, and what lies under it."""

import numpy as np
import pytest
from manual import saved, snippet
from support import tap

from ecsworld import EcsworldError, Input, Mesh, Physics
from ecsworld.components import Camera, Parent, Player, Prop, Transform
from ecsworld.core.input import Devices, Pointer
from ecsworld.maths import heading


def free_pointer(app):
    app.resource(Input).capture = False


def test_a_captured_pointer_stays_in_the_middle_and_its_motion_turns_the_view(game):
    actions = game.world.resource(Input)
    game.move_mouse(10, 4)
    game.tick()
    assert (actions.capture, actions.pointer, actions.motion) == (True, (16, 9), (10, -4))
    assert game.world.get(game.player, Player).yaw < 0
    game.tick()
    assert actions.motion == (0, 0)


def test_a_free_pointer_moves_and_clicks_but_turns_nothing_until_its_plugin_goes(new_game):
    game = new_game(plugins=[free_pointer])
    actions = game.world.resource(Input)
    game.move_mouse(10, 4)
    game.press("mouse_left")
    game.tick()
    assert (actions.capture, actions.pointer, actions.motion) == (False, (26, 5), (10, -4))
    assert actions.held("break") and game.world.get(game.player, Player).yaw == 0
    game._run.app.remove_plugin("free_pointer")
    assert (actions.capture, actions.pointer) == (True, (16, 9))
    with pytest.raises(EcsworldError, match="True or False"):
        actions.capture = "no"


def test_an_open_screen_frees_the_pointer_and_keeps_its_motion(game):
    actions = game.world.resource(Input)
    tap(game, "escape")
    game.move_mouse(3, 3)
    game.world.resource(Devices).events.append(Pointer(2, 7))
    game.tick()
    assert (actions.capture, actions.pointer, actions.motion) == (False, (2, 7), (0, 0))
    tap(game, "escape")
    assert (actions.capture, actions.pointer) == (True, (16, 9))


def test_each_pixel_picks_the_block_that_is_drawn_there(new_game):
    game = new_game(size=(64, 36))
    game.voxels.fill((-8, 64, -6), (8, 72, -6), "stone")
    game.teleport((0.5, 64, 0.5), look_at=(-0.5, 65, -5))
    physics, before = game.world.resource(Physics), game.screenshot().astype(int)
    game.voxels.set((2, 66, -6), "bricks")
    changed = np.abs(game.screenshot() - before).max(axis=2) > 0
    hits = [[physics.pick((x + 0.5, y + 0.5)) for x in range(64)] for y in range(36)]
    picked = np.array([[hit is not None and hit.voxel.position == (2, 66, -6) for hit in row] for row in hits])
    assert picked.sum() > 12 and (picked != changed).sum() <= 2


def test_picking_passes_through_what_the_player_wears_but_another_camera_sees_it(game):
    world, physics = game.world, game.world.resource(Physics)
    armour = world.spawn(Prop(Mesh.box((1, 4, 1))), Transform(), Parent(game.player))
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 64, -2.5))
    game.settle()
    assert physics.pick(world.resource(Input).pointer).voxel.position == (0, 63, -3)
    world.spawn(Camera(), Transform((0.5, 200, 0.5), rotation=heading(0, -90)))
    game.tick()
    assert physics.pick((16, 9)).prop == armour
    assert physics.pick((16, 9), ignore=game.player).voxel.position == (0, 63, 0)


def test_the_sky_and_what_is_outside_the_view_pick_nothing(game):
    physics = game.world.resource(Physics)
    assert physics.pick((16, 17)) and physics.pick((16, 0)) is physics.pick((16, 40)) is None
    for pixel in (5, (1, 2, 3), (1, float("nan")), "ab"):
        with pytest.raises(EcsworldError, match="pixel"):
            physics.pick(pixel)


def test_the_manuals_builder(new_game, tmp_path):
    game = new_game(plugins=[saved(tmp_path / "builder.py", snippet("input.md", "def build"))])
    game.move_mouse(6, -7)
    game.tick()
    x, y, z = game.world.resource(Physics).pick((22, 16)).voxel.position
    tap(game, "mouse_left")
    assert x > 0 and game.voxels.get((x, y + 1, z)) == "bricks"


def test_the_manuals_test():
    exec(snippet("input.md", "game.point"), {})
