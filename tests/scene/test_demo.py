"""The bundled hamlet: its models, its animals, and a walk through it."""

import dataclasses
import math

import numpy as np
import pytest
from khronos import validate
from pyglm import glm
from support import ROOT, python, tap

from ecsworld import Props, Quat, Vec3
from ecsworld.components import Player, Transform
from ecsworld.components.doors import Door
from ecsworld.gltf import Model, load_model
from ecsworld.scene.demo import BUNDLED

MODELS = BUNDLED.parent / "models"
FILES = sorted(MODELS.iterdir())


def flattened(value, name=""):
    """Every leaf of a decoded model, with where it is."""
    if dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            if field.name not in ("path", "files") or not isinstance(value, Model):
                yield from flattened(getattr(value, field.name), f"{name}.{field.name}")
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from flattened(item, f"{name}[{index}]")
    else:
        yield name, value


def run(game, seconds):
    """Yields after each tick."""
    for _ in range(round(seconds * 60)):
        game.tick()
        yield


@pytest.mark.slow
def test_the_committed_models_are_what_the_script_writes(tmp_path):
    result = python(ROOT / "scripts" / "build_demo.py", "--out", tmp_path, PYTHONPATH=str(ROOT / "scripts"))
    assert result.returncode == 0, result.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == [path.name for path in FILES]
    for path in FILES:
        committed, written = (dict(flattened(load_model(folder / path.name))) for folder in (MODELS, tmp_path))
        assert committed.keys() == written.keys(), f"{path.name} is stale: run scripts/build_demo.py."
        for name, value in committed.items():
            if isinstance(value, np.ndarray):
                # A vertex colour may round either way.
                slack = 0.005 if name.endswith("colors") else 1e-4
                np.testing.assert_allclose(written[name], value, atol=slack, err_msg=path.name + name)
            else:
                assert written[name] == pytest.approx(value) if isinstance(value, float) else written[name] == value


def test_the_models_are_small_and_all_but_the_hero_and_the_wild_creatures_are_in_the_hamlet():
    assert sum(path.stat().st_size for path in FILES) < 2_000_000
    wild = {path.stem for path in (ROOT / "scripts" / "creatures").iterdir()}
    scene = BUNDLED.read_text(encoding="utf-8")
    assert [path.stem for path in FILES if path.name not in scene and path.stem not in wild] == ["hero"]


@pytest.mark.slow
def test_the_models_pass_the_khronos_validator(tmp_path, user_environment):
    result = validate(FILES, tmp_path, user_environment)
    assert (result.returncode, result.stdout.count(": valid")) == (0, len(FILES)), result.stdout + result.stderr


def test_check_finds_nothing(ecsworld):
    result = ecsworld("check", BUNDLED)
    assert (result.status, result.err) == (0, "") and "no warnings" in result.out


@pytest.fixture
def hamlet(new_game):
    return new_game(scene=BUNDLED, terrain=None, radius=2)


def test_the_sails_turn_and_the_buildings_stand_level_with_the_lane(hamlet):
    props = hamlet.world.resource(Props)
    sails = props.node(props.find("windmill"), "sails")
    hamlet.tick()
    before = Quat(hamlet.world.get(sails, Transform).rotation)
    hamlet.tick(35)
    turn = hamlet.world.get(sails, Transform).rotation * glm.inverse(before)
    assert math.degrees(glm.angle(turn)) == pytest.approx(15, abs=0.1) and abs(glm.axis(turn).z) > 0.999
    for name in ("cottage", "bakery", "windmill", "lane", "well", "garden"):
        assert hamlet.world.get(props.find(name), Transform).position.y == pytest.approx(hamlet.position.y, abs=0.05)


def walk_to(game, spot):
    """Turns with the mouse and holds W."""
    player = game.world.get(game.player, Player)
    game.press("w")
    for _ in range(400):
        way = spot - game.position
        if math.hypot(way.x, way.z) < 0.25:
            break
        game.move_mouse(math.remainder(player.yaw - math.degrees(math.atan2(-way.x, -way.z)), 360) / 0.12, 0)
        game.tick()
    else:
        pytest.fail(f"The player is stuck at {game.position} on the way to {spot}.")
    game.release("w")


def test_the_player_walks_from_the_spawn_into_the_cottage_and_up_to_its_loft(hamlet):
    frame = hamlet.world.get(hamlet.world.resource(Props).find("cottage"), Transform)
    route = {
        "before the door": (0, 0, 6),
        "inside": (0, 0.375, 2.8),
        "at the foot of the stairs": (-2.5, 0.375, 2.8),
        "on the landing": (-2.5, 3.375, -3),
        "in the loft": (-0.6, 3.375, -2.9),
        "by the bed": (0.2, 3.375, 1.6),
    }
    for where, place in route.items():
        spot = frame.position + frame.rotation * Vec3(*place)
        walk_to(hamlet, spot)
        assert hamlet.position.y == pytest.approx(spot.y, abs=0.06), where
        if where == "before the door":
            hamlet.teleport(hamlet.position, look_at=frame.position + frame.rotation * Vec3(0, 1.5, 4))
            tap(hamlet, "mouse_right")


@pytest.mark.parametrize(("house", "x", "z"), [("cottage", 0, 4), ("bakery", -1.2, 3), ("windmill", 0, 3)])
def test_each_door_bars_the_way_until_it_is_opened_from_either_side(hamlet, house, x, z):
    frame = hamlet.world.get(hamlet.world.resource(Props).find(house), Transform)

    def place(up, out):
        return frame.position + frame.rotation * Vec3(x, up, z + out)

    def how_far_out(ticks):
        hamlet.press("w")
        hamlet.tick(ticks)
        hamlet.release("w")
        return (glm.inverse(frame.rotation) * (hamlet.position - frame.position)).z - z

    for side in (1, -1):
        hamlet.teleport(place(0.45, 1.5 * side), look_at=place(1.9, 0))
        assert 0 < how_far_out(30) * side < 0.7
        tap(hamlet, "mouse_right")
        assert how_far_out(70) * side < -0.7
        for _, (door,) in hamlet.world.query(Door):
            door.open = False
        hamlet.teleport(place(0, 4))
        hamlet.tick(40)


def test_a_plugins_own_door_is_not_taken_for_the_hamlets(new_game):
    theirs = dataclasses.make_dataclass("Door", ["key"])
    game = new_game(scene=BUNDLED, terrain=None, plugins=[lambda app: app.add_component(theirs)])
    assert len(game.world.query(Door)) == 3 and not game.world.query(theirs)
