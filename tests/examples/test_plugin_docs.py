"""The programs of docs/plugins.md, docs/entities.md and docs/reference.md do what the pages say."""

import numpy as np
import pytest
from gltf_fixtures import Builder
from manual import saved, snippet
from plugin_steps import module, write
from support import tap

from ecsworld import Quat, Vec3
from ecsworld.components import Light, Prop, Transform


def test_the_first_plugin_and_the_one_that_uses_it(new_game, tmp_path):
    write(tmp_path, {"scene.toml": snippet("plugins.md", "[[props]]"), "spin.py": snippet("plugins.md", "class Spin")})
    write(tmp_path, {"brakes.py": snippet("plugins.md", "def slow_down")})
    game = new_game(scene=tmp_path / "scene.toml", plugins=[tmp_path])
    game.tick(60)
    ((_, (transform, spin)),) = game.world.query(Transform, module(game.world, "spin").Spin)
    assert spin.degrees_per_second == pytest.approx(30) and transform.rotation.y > 0.3


def test_the_whole_mod_passes_its_test_and_its_pads_cannot_be_broken(new_game, tmp_path):
    write(tmp_path, {"pads.py": snippet("plugins.md", "class Pads")})
    exec(snippet("plugins.md", "def test_a_pad"), names := {"__file__": str(tmp_path / "test_pads.py")})
    games = []
    names["test_a_pad_throws_the_player"](lambda **options: games.append(new_game(**options)) or games[0])
    (game,) = games
    game.teleport((0.5, 64, 2.5), look_at=(0.5, 64, 0.5))
    tap(game, "mouse_left")
    assert game.voxels.get((0, 63, 0)) == "pads:pad"
    assert game.world.resource(module(game.world, "pads").Pads).launches == 1


def test_the_lamp_is_in_the_knights_hand(new_game, tmp_path):
    knight = Builder()
    knight.clip(knight.node(mesh=knight.mesh(), name="hand.l"), "translation", [0, 1], [(0, 0, 0), (0, 1, 0)])
    knight.document.animations[0].name = "Idle"
    knight.write(tmp_path / "knight.glb")
    write(tmp_path, {"lamp.py": snippet("reference.md", "knight")})
    write(tmp_path, {"s.toml": '[[props]]\nname = "knight"\nmodel = "knight.glb"\nposition = [3, 3]'})
    game = new_game(scene=tmp_path / "s.toml", plugins=[tmp_path / "lamp.py"])
    game.tick(30)
    ((_, (_, held)),) = game.world.query(Light, Transform)
    assert held.world_matrix[3].y == pytest.approx(64 + 0.5 + 0.5, abs=0.02)


def test_the_program_that_drives_a_game():
    exec(snippet("plugins.md", "with Game"), {})


def test_the_snow_of_the_manual_falls_and_stays(new_game, tmp_path):
    game = new_game(plugins=[saved(tmp_path / "snow.py", snippet("entities.md", "def fall"))])
    game.tick(180)
    with game.world.columns(Transform, Prop) as (entities, (transform, _)):
        heights = transform.position[:, 1]
    assert len(entities) == 5000 and 63.9 < heights.min() <= 64 and 83.5 < heights.max() < 84


def test_what_is_dug_grows_back_after_the_world_is_opened_again(new_game, tmp_path):
    options = {
        "plugins": [saved(tmp_path / "regrow.py", snippet("plugins.md", "class Regrow"))],
        "world": tmp_path / "w",
    }
    game = new_game(**options)
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 63.9, -1.5))
    tap(game, "mouse_left")
    game.tick(100)
    game.close()
    game = new_game(**options)
    assert game.voxels.get((0, 63, -2)) == "air"
    game.tick(100)
    assert game.voxels.get((0, 63, -2)) == "grass"


def test_the_manuals_rotations_of_columns_agree_with_pyglm():
    exec(snippet("entities.md", "def combined"), made := {})
    turn, others, way = Quat(Vec3(1, 2, 3)), [Quat(Vec3(n, 1, -n)) for n in range(4)], Vec3(1, 2, 3)
    column = np.array(list(map(tuple, others)))
    assert np.allclose(made["combined"](turn, column), [tuple(turn * each) for each in others])
    assert np.allclose(made["combined"](column, column), [tuple(each * each) for each in others])
    assert np.allclose(made["rotated"](column, way), [tuple(each * way) for each in others])
