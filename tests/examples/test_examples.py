"""Each example does what its first line says, with nothing but the public API."""

import ast
import importlib
import runpy

import pytest
from manual import saved
from pyglm import glm
from support import ROOT, tap

from ecsworld import Hud, Vec3
from ecsworld.components import Prop, Transform

EXAMPLES = ROOT / "examples"


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.name)
@pytest.mark.draws
def test_an_example_is_public_api_only_and_runs(new_game, path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("ecsworld"):
            assert node.module in ("ecsworld", "ecsworld.components", "ecsworld.widgets")
            assert {alias.name for alias in node.names} <= set(importlib.import_module(node.module).__all__)
    new_game(plugins=[path]).tick(2)


def test_spin_makes_a_quarter_turn_in_a_second(new_game):
    spin = runpy.run_path(str(EXAMPLES / "spin.py"))
    game, transform = new_game(plugins=[spin["setup"]]), Transform()
    game.world.spawn(transform, spin["Spin"]())
    game.tick(60)
    assert tuple(Vec3(transform.world_matrix[0])) == pytest.approx((0, 0, -1), abs=1e-6)


def test_tower_lifts_the_player_onto_a_lamp(new_game):
    game = new_game(plugins=[EXAMPLES / "tower.py"])
    tap(game, "t")
    game.tick(10)
    assert game.position == Vec3(0.5, 72, 0.5)
    assert (game.voxels.get((0, 71, 0)), game.voxels.get((-1, 64, 1))) == ("lamp", "stone_bricks")
    game.teleport((0, 250, 0))
    tap(game, "t")
    assert "no room" in game.world.resource(Hud).messages[-1].text


def test_treasure_adds_up_the_ore_that_is_broken(new_game):
    game = new_game(plugins=[EXAMPLES / "treasure.py"])
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 65.5, -2))
    for block in ("gold_ore", "stone", "coal_ore"):
        game.voxels.set((0, 65, -2), block)
        tap(game, "mouse_left")
    said = [message.text for message in game.world.resource(Hud).messages]
    assert said[-2:] == ["Found gold ore! Score: 5", "Found coal ore! Score: 6"]


def test_the_birds_wheel_above_the_player_facing_their_way(new_game, tmp_path):
    text = (ROOT / "examples" / "flock.py").read_text(encoding="utf-8")
    assert "= 50_000," in text
    game = new_game(
        plugins=[saved(tmp_path / "flock.py", text.replace("= 50_000,", "= 500,"))], radius=6, size=(320, 180)
    )
    game.tick(300)
    birds = [transform for _, (_, transform) in game.world.query(Prop, Transform)]
    before = [Vec3(bird.position) for bird in birds]
    game.tick()
    for bird, was in zip(birds, before, strict=True):
        step, nose = (bird.position - was).xz, (bird.rotation * Vec3(0, 0, -1)).xz
        assert bird.position.y > 75 and glm.dot(glm.normalize(step), nose) > 0.999
    game.teleport(game.position, look_at=(0, 98, -50))
    assert len(birds) == 500 and (game.screenshot()[:120].max(axis=2) < 110).sum() > 30, "dark specks in the sky"
