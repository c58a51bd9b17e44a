"""Simulation needs no picture: Game(draw=False), and apps with no rendering."""

import numpy as np
import pytest
from support import hold, python, tap

from ecsworld import App, EcsworldError, Hud, Stage, add_parts
from ecsworld.components import Body, SubChunkMesh, Transform
from ecsworld.testing import Game
from ecsworld.voxel.meshing import builder
from ecsworld.voxel.storage.store import VoxelStore

SIMULATION = (
    *("controls", "voxels", "block_ticks", "bodies", "ground", "scene", "player", "animals", "sky", "particles"),
    *("history", "plugin_care", "saving"),
)


@pytest.fixture
def quads(monkeypatch):
    """How many each call of the kernel that lights and meshes has made."""
    counts, kernel = [], builder._build

    def counting(*arguments):
        result = kernel(*arguments)
        counts.append(result[1])
        return result

    monkeypatch.setattr(builder, "_build", counting)
    return counts


def play(game):
    hold(game, "w", "space", ticks=40)
    game.move_mouse(40, -200)
    tap(game, "mouse_right")
    game.voxels.set(game.position + (2, 4, -3), "water")  # noqa: RUF005
    game.tick(40)


def test_nothing_is_meshed_or_drawn_until_a_screenshot_and_nothing_after_it(new_game, request):
    frames = []
    game = new_game(draw=False, plugins=[lambda app: app.add_system(lambda *_: frames.append(1), Stage.RENDER)])
    quads = request.getfixturevalue("quads")
    play(game)
    game.settle()
    assert (frames, quads, game.world.query(SubChunkMesh)) == ([], [], [])
    game.screenshot()
    assert frames == [1] and sum(quads) > 0
    quads.clear()
    play(game)
    assert (frames, quads) == ([1], [])


def test_the_same_calls_give_the_same_world_and_the_same_picture(new_game):
    games = [new_game(draw=draw, terrain="default", radius=2, size=(96, 54)) for draw in (True, False)]
    for _ in range(2):
        for game in games:
            play(game)
        assert games[0].position == games[1].position
        assert np.array_equal(games[0].screenshot(), games[1].screenshot())


def test_messages_time_out_with_nothing_drawn(new_game):
    game = new_game(draw=False)
    game.world.resource(Hud).say("Hello", 1)
    game.tick(55)
    assert game.hud_text() == "Hello"
    game.tick(10)
    assert game.hud_text() == ""


def test_an_app_with_no_rendering_meshes_nothing_and_still_has_light(request):
    add_parts(app := App(), *SIMULATION)
    with Game(app=app, radius=1, draw=False) as game:
        quads = request.getfixturevalue("quads")
        game.settle()
        game.voxels.fill((0, 200, 0), (4, 204, 4), "stone")
        game.voxels.fill((1, 201, 1), (3, 203, 3), "air")
        game.voxels.set((1, 201, 1), "torch")
        play(game)
        assert (game.voxels.light((2, 201, 1)), game.voxels.light((2, 205, 1))) == ((0, 13), (15, 0))
        assert set(quads) == {0} and not game.world.query(SubChunkMesh)
        assert not game.world.resource(VoxelStore).changed
        with pytest.raises(EcsworldError, match='no picture without the part "rendering"'):
            game.screenshot()


def test_a_body_is_lifted_out_of_a_new_block_with_no_rendering():
    add_parts(app := App(), "voxels", "bodies")
    with Game(app=app, radius=1, draw=False) as game:
        game.voxels.fill((0, 199, 0), (4, 199, 4), "stone")
        game.world.spawn(Body(), crate := Transform((2.5, 200, 2.5)))
        game.settle()
        game.voxels.fill((0, 200, 0), (4, 200, 4), "stone")
        game.tick()
        assert crate.position.y == 201


def test_rendering_that_comes_late_or_comes_back_shows_the_loaded_chunks():
    add_parts(app := App(), "player")
    with Game(app=app, radius=1, size=(32, 18)) as game:
        game.settle()
        add_parts(app, "rendering")
        picture, meshes = game.screenshot(), len(game.world.query(SubChunkMesh))
        app.remove_plugin("ecsworld.rendering")
        game.settle()
        assert meshes > 0 and not game.world.query(SubChunkMesh)
        add_parts(app, "rendering")
        assert np.array_equal(game.screenshot(), picture)


@pytest.mark.slow
def test_every_simulation_part_runs_without_importing_anything_that_draws():
    script = f"""
import sys, time
from ecsworld import App, Settings, Voxels, add_parts
from ecsworld.components import Body, Intent, Player, Prop, Transform
add_parts(app := App(), *{SIMULATION})
app.resource(Settings).radius = 1
app.start()
app.world.spawn(Prop("ecsworld:sheep"), Transform())
_, (body, transform) = app.world.query(Body, Transform)[0]
while not body.on_ground:
    app.tick()
    time.sleep(0.001)
app.resource(Voxels).light(transform.position)
app.close()
print(*sys.modules)
"""
    result = python("-c", script)
    assert "ecsworld.systems.player.building" in result.stdout.split(), result.stderr
    drawing = ("pyglet", "ecsworld.gpu", "ecsworld.ui", "ecsworld.render", "ecsworld.systems.render")
    assert [module for module in result.stdout.split() if module.startswith(drawing)] == []
