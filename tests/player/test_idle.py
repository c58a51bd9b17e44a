"""The player's systems skip their work while nothing changes, and miss nothing that does."""

import math

import numpy as np
import pytest

from ecsworld import Mesh, Vec3
from ecsworld.components import Camera, Hotbar, Intent, Parent, Player, Prop, Transform
from ecsworld.core.screen import Screen
from ecsworld.core.view import View
from ecsworld.maths import heading
from ecsworld.props.table import PrimitiveTable


@pytest.fixture
def idle(game):
    game.tick(30)
    return game


def camera_of(game):
    return game.world.query(Camera, Transform)[0]


def test_what_a_still_camera_carries_is_left_alone_until_it_turns(idle):
    idle.world.spawn(Prop(Mesh.box((1, 1, 1))), Transform((0, 0, -3)), Parent(camera_of(idle)[0]))
    idle.settle()
    idle.tick()
    table = idle.world.resource(PrimitiveTable)
    version = table.version
    idle.tick(3)
    assert table.version == version
    player = idle.world.get(idle.player, Player)
    player.yaw, player.pitch = 90, 0
    idle.tick()
    assert table.origins[0] == pytest.approx(tuple(idle.position + Vec3(-3, player.eye_height, 0)))


def test_a_camera_that_is_moved_in_place_returns_to_the_eye(idle):
    _, (_, transform) = camera_of(idle)
    view = idle.world.resource(View)
    before = view.eye, view.forward
    transform.position.x += 5
    idle.tick()
    assert (view.eye, view.forward) == before
    transform.rotation.y = 0.5
    idle.tick()
    assert (view.eye, view.forward) == before


@pytest.mark.parametrize("field", ["field_of_view", "near", "width", "height"])
def test_the_view_follows_the_lens_and_the_screen(idle, field):
    view, (_, (camera, _)) = idle.world.resource(View), camera_of(idle)
    before, owner = np.array(view.view_projection), camera if hasattr(camera, field) else idle.world.resource(Screen)
    setattr(owner, field, 2 * getattr(owner, field))
    idle.tick()
    after = np.array(view.view_projection)
    view.made_from = ()
    idle.tick()
    assert (after != before).any() and (after == np.array(view.view_projection)).all()


def test_a_camera_of_no_size_still_turns(idle):
    idle.world.spawn(Camera(), transform := Transform((0, 70, 0), scale=0))
    idle.tick()
    transform.rotation = heading(90)
    idle.tick()
    assert tuple(idle.world.resource(View).forward) == pytest.approx((-1, 0, 0))


def test_with_no_key_down_what_a_plugin_wrote_is_still_put_right(idle):
    player, bar, intent = (idle.world.get(idle.player, kind) for kind in (Player, Hotbar, Intent))
    player.yaw, bar.selected, intent.move.x = 270, -1, math.pi
    idle.tick()
    assert (player.yaw, bar.selected, intent) == (-90, len(bar.slots) - 1, Intent())
    player.pitch, intent.dig = 100, True
    idle.tick()
    assert (player.pitch, intent) == (90, Intent())


def test_a_tap_that_is_over_before_the_tick_counts(idle):
    for key in ("3", "space", "left"):
        idle.press(key)
        idle.release(key)
    yaw = idle.world.get(idle.player, Player).yaw
    idle.tick()
    assert idle.world.get(idle.player, Hotbar).selected == 2 and idle.world.get(idle.player, Intent).jump
    assert idle.world.get(idle.player, Player).yaw == pytest.approx(yaw + 2)
