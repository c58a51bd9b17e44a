"""The quest is played to its end with the keys and the mouse, and its tutorial's steps work."""

import ast
import importlib
import math
import shutil

import pytest
from manual import saved, snippet
from pyglm import glm
from support import ROOT, tap

from ecsworld import Navigation, Props, Sounds, Time, Vec3
from ecsworld.components import Animation, Label, NavAgent, Player, RigidBody, Transform
from ecsworld.core.screen import Screen
from ecsworld.core.settings import Settings

QUEST = ROOT / "examples" / "quest"


@pytest.fixture
def start(new_game, tmp_path):
    def make(plugin=QUEST / "quest.py"):
        options = {"world": tmp_path / "quest.world", "terrain": None, "radius": 3, "size": (400, 240)}
        return new_game(scene=QUEST / "scene.toml", plugins=[plugin], **options)

    return make


def where(game, entity):
    entity = game.world.resource(Props).find(entity) if isinstance(entity, str) else entity
    return Vec3(game.world.get(entity, Transform).position)


def goblins(game):
    """The living, nearest first."""
    places = [where(game, entity) for entity, _ in game.world.query(NavAgent)]
    return sorted(places, key=lambda place: glm.distance(place, game.position))


def face(game, target):
    ahead, yaw = target - game.position, game.world.get(game.player, Player).yaw
    turn = (yaw - math.degrees(math.atan2(-ahead.x, -ahead.z)) + 180) % 360 - 180
    game.move_mouse(turn / game.world.resource(Settings).sensitivity, 0)


def step_towards(game, target):
    path = game.world.resource(Navigation).path(game.position, target) or [target]
    face(game, next((point for point in path if glm.distance(point.xz, game.position.xz) > 0.6), target))
    game.press("w")
    game.tick(5)
    game.release("w")


def walk_to(game, target, within=1.0):
    for _ in range(200):
        if glm.distance(target.xz, game.position.xz) < within:
            game.tick(10)
            return
        step_towards(game, target)
    raise AssertionError(f"The hero is stuck at {game.position}.")


def get_the_key(game):
    walk_to(game, where(game, "keeper") + Vec3(0, 0, 2))
    tap(game, "e")
    game.click("What happened here?")
    assert "Thirty goblins" in game.screen_text()
    game.click("Give me the key.")
    assert "Give me the key." not in game.screen_text()
    game.click("Goodbye.")


def fight(game, until):
    game.press("mouse_left")
    for _ in range(3000):
        if len(left := goblins(game)) <= until or game.screen_text():
            break
        if glm.distance(left[0], game.position) > 2:
            step_towards(game, left[0])
        else:
            face(game, left[0])
            game.tick(5)
    game.release("mouse_left")
    game.tick(70)


@pytest.mark.slow
def test_the_quest_is_played_to_its_end_across_a_save(start):
    game = start()
    game.tick(5)
    assert game.screen_text() == "The Goblin Keep\nA very small adventure\nNew game\nQuit"
    assert game.world.resource(Time).elapsed == 0 and "music.ogg" in game.world.resource(Sounds).current_music.name
    game.click("New game")
    walk_to(game, Vec3(0, 64, 2))
    assert "Goblins: 30" in game.hud_text() and "locked" in game.hud_text() and where(game, "gate").y < 65
    get_the_key(game)
    walk_to(game, Vec3(0, 64, 7))
    walk_to(game, Vec3(0, 64, 2))
    game.tick(120)
    assert where(game, "gate").y > 67
    fight(game, until=15)
    before = game.hud_text().split("\n")[0], game.position, sorted(label.bar for _, (label,) in game.world.query(Label))
    game.close()

    game = start()
    bars = sorted(label.bar for _, (label,) in game.world.query(Label))
    assert (game.hud_text().split("\n")[0], game.position, bars) == before
    game.click("Continue")
    fight(game, until=0)
    assert "Goblins: 0" in game.hud_text() and game.screen_text() == ""
    walk_to(game, where(game, "chest") + Vec3(0, 0, 1.8))
    tap(game, "e")
    game.tick(60)
    assert game.screen_text().startswith("Victory!")
    game.click("Quit")
    assert game.world.resource(Screen).closing
    assert game.voxels.get((0, 63, 5)) == "grass"


@pytest.mark.slow
def test_goblins_come_from_another_room_and_a_hero_who_stands_still_must_try_again(start):
    game = start()
    game.click("New game")
    get_the_key(game)
    walk_to(game, Vec3(0, 64, 2))
    game.tick(120)
    game.teleport((-6, 64.05, -2))
    for _ in range(60):
        game.tick(30 * (not game.screen_text()))
    assert game.screen_text().startswith("Game over") and all(place.x > -8 for place in goblins(game)[:14])
    game.click("Try again")
    game.tick(30)
    assert game.position.z == pytest.approx(10) and len(goblins(game)) == 30 and where(game, "gate").y < 65
    assert game.world.get(game.player, Animation).clip == "idle"


def test_a_thrown_barrel_fells_a_goblin_and_a_gamepad_can_do_it_all(start):
    game = start()
    tap(game, "pad_a")
    barrel = min((where(game, entity) for entity, _ in game.world.query(RigidBody)), key=lambda place: -place.z)
    game.teleport(barrel + Vec3(1.5, 0, 4), look_at=barrel + Vec3(20, 0, 4))
    walk_to(game, barrel + Vec3(1.2, 0, 0))
    goblin = game.world.query(NavAgent)[0][0]
    game.world.get(goblin, Transform).position = target = game.position + Vec3(4.5, 0, 3)
    face(game, target)
    game.tick(10)
    tap(game, "pad_left_trigger")
    game.tick(120)
    assert not game.world.alive(goblin) and "Goblins: 29" in game.hud_text()


def test_it_uses_only_public_names():
    for node in ast.walk(ast.parse((QUEST / "quest.py").read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("ecsworld"):
            assert node.module in ("ecsworld", "ecsworld.components", "ecsworld.widgets")
            assert {alias.name for alias in node.names} <= set(importlib.import_module(node.module).__all__)


def test_each_step_of_the_tutorial_runs(new_game, tmp_path):
    shutil.copytree(QUEST / "models", tmp_path / "models")
    shutil.copy(QUEST / "music.ogg", tmp_path)
    scene = saved(tmp_path / "scene.toml", snippet("quest.md", "[player]"))
    steps = [snippet("quest.md", "def start"), snippet("quest.md", "def strike"), snippet("quest.md", "def bite")]
    steps.append(snippet("quest.md", "def title"))

    def play(count):
        plugin = saved(tmp_path / "game.py", "\n\n".join(steps[:count]))
        game = new_game(scene=scene, plugins=[plugin], terrain=None, radius=3, size=(320, 180))
        game.tick(2)
        return game

    game = play(1)
    assert glm.distance(where(game, "camera"), game.position) > 4
    game = play(2)
    game.tick(300)
    game.press("mouse_left")
    game.tick(240)
    assert len(goblins(game)) < 5
    game = play(3)
    game.tick(600)
    assert game.hud_text().startswith("Health ") and "Health 10" not in game.hud_text()
    game = play(4)
    game.click("Play")
    game.tick(900)
    assert "Game over" in game.screen_text()
    game.click("Play")
    assert "Health 10" in game.hud_text() and len(goblins(game)) == 5
