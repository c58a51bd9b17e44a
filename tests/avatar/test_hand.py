"""The first-person hand."""

import numpy as np
import PIL.Image
import pytest
from support import frame, hold, tap

from ecsworld import Blocks, Daytime, Hud, Settings, Time
from ecsworld.components import Hotbar, Light, Transform

pytestmark = pytest.mark.draws
BLOCK = np.s_[118:134, 240:256]
"""Where a cube is held."""


def magenta_block(tmp_path):
    PIL.Image.new("RGB", (16, 16), (200, 0, 200)).save(tmp_path / "magenta.png")
    return lambda app: app.resource(Blocks).add("magenta", texture=tmp_path / "magenta.png")


@pytest.fixture
def game(new_game, tmp_path, request):
    game = new_game(size=(320, 180), plugins=[magenta_block(tmp_path)], quality=getattr(request, "param", "low"))
    game.world.resource(Daytime).day_length = 0
    choose(game, "magenta")
    return game


def choose(game, block):
    game.world.get(game.player, Hotbar).slots[0] = block
    game.tick(12)


def magenta(pixels):
    red, green, blue = np.moveaxis(pixels.astype(int), 2, 0)
    found = np.minimum(red, blue) > 2 * green + 20
    found[150:] = False  # The hotbar shows the block too.
    return found


@pytest.mark.parametrize("game", ["low", "medium", "high"], indirect=True)
def test_it_holds_a_plugins_block_in_the_frame_and_not_in_a_screenshot(game):
    assert magenta(frame(game))[BLOCK].all()
    assert not magenta(game.screenshot()).any()


def test_neither_the_field_of_view_nor_a_wall_changes_its_shape(game):
    before = magenta(frame(game))
    game.world.resource(Settings).field_of_view = 110
    game.voxels.fill((-1, 64, -1), (1, 65, -1), "stone")
    game.voxels.fill((1, 64, -1), (1, 65, 1), "stone")
    game.teleport((0.699, 64, 0.301))
    game.settle()
    assert (magenta(frame(game)) == before).all()


@pytest.mark.parametrize("way", ["hide", "f1", "f5", "tab", "air", "", "no_such_block"])
def test_what_takes_the_block_away(game, way):
    if way == "hide":
        game.world.resource(Hud).hide("hand")
    elif way in ("f1", "f5", "tab"):
        tap(game, way)
    else:
        choose(game, way)
    assert not magenta(frame(game)).any()


def test_it_is_dark_in_a_sealed_room_until_a_lamp_is_lit(game):
    outside = frame(game)[BLOCK].mean()
    game.voxels.fill((-2, 64, -2), (2, 67, 2), "stone")
    game.voxels.fill((-1, 64, -1), (1, 66, 1), "air")
    game.settle()
    game.tick(30)
    dark = frame(game)[BLOCK].mean()
    game.world.spawn(Light(), Transform((0.5, 66.5, 1.5)))
    assert dark < min(outside, frame(game)[BLOCK].mean()) / 3


def test_it_swings_bobs_and_comes_to_rest(game):
    rest = magenta(frame(game))
    for key, ticks in (("mouse_left", 4), ("mouse_right", 4), ("w", 20)):
        hold(game, key, ticks=ticks)
        assert (magenta(frame(game)) != rest).any()
        game.tick(90)
        assert (magenta(frame(game)) == rest).all()


def test_every_built_in_block_shows(game):
    game.world.resource(Hud).hide("hotbar")
    hotbar, blocks = game.world.get(game.player, Hotbar), game.world.resource(Blocks)
    choose(game, "air")
    game.world.resource(Time).paused = True
    bare = frame(game)
    for name in set(blocks) - {"air"}:
        hotbar.slots[0] = name
        assert (frame(game)[90:150, 210:] != bare[90:150, 210:]).any(), name


def test_a_door_is_held_whole_and_the_fist_stays_under_a_carpet(game):
    def plugin(app):
        app.resource(Blocks).add("door", {"top": "magenta", "bottom": "lime", "side": "lime"}, shape="door")
        app.resource(Blocks).add("rug", "magenta", shape="carpet")

    game._run.app.add_plugin(plugin, "mod")
    choose(game, "mod:door")
    assert magenta(frame(game)).sum() > 300
    choose(game, "mod:rug")
    for row in magenta(frame(game)):
        assert np.count_nonzero(np.diff(row)) in (0, 2)
