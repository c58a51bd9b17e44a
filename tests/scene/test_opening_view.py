"""Where a scene's player starts, and what they face."""

import pytest
from live_scenes import box, prop

from ecsworld import Vec3
from ecsworld.components import Player
from ecsworld.maths import angles_towards

PROPS = (
    prop("first", position=[8, 0])
    + prop("tower", position=[-9, 3], height=4, rotation=90)
    + prop("flag", parent='"tower"', position=[0.5, 1, 0], scale=0.25)
)


@pytest.fixture
def start(new_game, tmp_path):
    def open_scene(player, props=PROPS):
        box(tmp_path / "box.glb")
        (tmp_path / "s.toml").write_text(f"[player]\n{player}\n{props}")
        game = new_game(scene=tmp_path / "s.toml")
        return game.position, game.world.get(game.player, Player)

    return open_scene


def faces(feet, player, target):
    wanted = angles_towards(feet + Vec3(0, player.eye_height, 0), Vec3(*target))
    return (player.yaw, player.pitch) == pytest.approx(wanted, abs=1e-3)


@pytest.mark.parametrize(
    ("look_at", "target"), [("[3, 4]", (3, 64, 4)), ('"tower"', (-9, 66, 3)), ('"flag"', (-9, 68.5, 1))]
)
def test_look_at_needs_no_height(start, look_at, target):
    assert faces(*start(f"position = [0, 0]\nlook_at = {look_at}"), target)


def test_with_only_a_position_the_player_faces_the_first_prop(start):
    feet, player = start("position = [0, 0]")
    assert tuple(feet) == (0, 64, 0) and player.yaw % 360 == 270


def test_with_only_a_name_the_player_starts_near_that_prop(start):
    feet, player = start('look_at = "far"', PROPS + prop("far", position=[500, 0], scale=10))
    assert (feet.x, feet.z) == (500, 14) and faces(feet, player, (500, 69, 0))


def test_an_unknown_name_is_a_warning_and_the_first_prop_is_faced(start, caplog):
    assert faces(*start('position = [0, 0]\nlook_at = "towr"'), (8, 64.5, 0))
    assert "s.toml:3: warning: player.look_at: There is no prop called 'towr'. Did you mean 'tower'?" in caplog.text
    caplog.clear()
