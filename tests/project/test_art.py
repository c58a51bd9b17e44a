"""The hero, the models of the examples, and the level of the quest."""

import math
import tomllib

import numpy as np
import pytest
from khronos import validate
from support import ROOT, hold, python

from ecsworld import Physics, Props, Region, Vec3
from ecsworld.components import Animation, Collider, NavAgent, Prop, Transform
from ecsworld.gltf import load_model
from ecsworld.props.models.bundled import bundled_model

QUEST = ROOT / "examples" / "quest"
FILES = {path.stem: path for path in sorted((QUEST / "models").iterdir())}
EXAMPLES = {name: sorted((ROOT / "examples" / name / "models").iterdir()) for name in ("quest", "dungeon")}
MODELS = FILES | {"hero": bundled_model("ecsworld:hero")}
FLOOR = 64.05
ROOMS = {"hall": (0, -7), "west": (-15, -4), "east": (15, -7), "treasure": (4, -24)}
HERO_CLIPS = ["idle", "walk", "run", "jump", "attack", "hit", "die"]


def geometries(model):
    return [geometry for mesh in model.meshes for geometry in mesh]


def arrays(model):
    for geometry in geometries(model):
        yield from (geometry.indices, geometry.positions, geometry.uv0, geometry.colors, geometry.joints)
    for clip in model.clips:
        for channel in clip.channels:
            yield from (channel.times, channel.values)
    yield from (image.pixels for image in model.images)
    yield model.rest


def models_of(example):
    return [path for path in EXAMPLES[example] if path.suffix == ".glb"]


def blocks(path):
    region = Region.load(path)
    return np.array(region.palette)[region.cells].tolist()


@pytest.mark.slow
@pytest.mark.parametrize("example", EXAMPLES)
def test_the_committed_models_are_what_the_script_writes(example, tmp_path):
    result = python(ROOT / "scripts" / f"build_{example}.py", "--out", tmp_path, PYTHONPATH=str(ROOT / "scripts"))
    assert result.returncode == 0, result.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == [path.name for path in EXAMPLES[example]]
    for path in EXAMPLES[example]:
        stale = f"{path.name} is stale: run scripts/build_{example}.py."
        if path.suffix == ".schem":
            assert blocks(path) == blocks(tmp_path / path.name), stale
            continue
        committed, written = load_model(path), load_model(tmp_path / path.name)
        for part in ("nodes", "clips", "materials"):
            names = [[each.name for each in getattr(model, part)] for model in (committed, written)]
            assert names[0] == names[1], stale
        for old, new in zip(arrays(committed), arrays(written), strict=True):
            # A vertex colour may round either way.
            assert old is new is None or (old.shape == new.shape and np.allclose(old, new, atol=0.005)), stale


@pytest.mark.slow
def test_the_models_pass_the_khronos_validator(tmp_path, user_environment):
    files = [path for example in EXAMPLES for path in models_of(example)]
    result = validate(files, tmp_path, user_environment)
    assert (result.returncode, result.stdout.count(": valid")) == (0, len(files)), result.stdout + result.stderr


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_models_are_small_and_load_without_warnings(example):
    assert sum(path.stat().st_size for path in EXAMPLES[example]) < 1_000_000
    assert [warning for path in (*models_of(example), MODELS["hero"]) for warning in load_model(path).warnings] == []


@pytest.mark.parametrize(
    ("name", "height", "clips"),
    [
        ("hero", 1.8, HERO_CLIPS),
        ("knight", 1.88, HERO_CLIPS),
        ("goblin", 1.2, ["idle", "walk", "attack", "hit", "die"]),
    ],
)
def test_a_fighter_is_one_primitive_that_stands_on_its_origin(name, height, clips):
    model = load_model(MODELS[name])
    (geometry,) = geometries(model)
    assert (geometry.positions[:, 1].min(), geometry.positions[:, 1].max()) == pytest.approx((0, height), abs=1e-6)
    assert [clip.name for clip in model.clips] == clips
    for clip in model.clips:
        if clip.name != "die":
            for channel in clip.channels:
                np.testing.assert_allclose(channel.values[0], channel.values[-1], atol=1e-5, err_msg=clip.name)


def test_the_heros_right_hand_rises_and_strikes_forward(game):
    hero = game.world.spawn(Prop("ecsworld:hero"), Transform((0, 64, -4)), Animation("attack", loop=False, fade=0))
    game.settle()
    hand = game.world.get(game.world.resource(Props).node(hero, "right_hand"), Transform)
    path = []
    for _ in range(24):
        game.tick()
        path.append(Vec3(hand.world_matrix[3]) - Vec3(0, 64, -4))
    assert path[0].x < -0.2
    assert max(place.y for place in path[:10]) > 1.5 and max(place.z for place in path[10:]) > 0.5


def flickering(geometry_list):
    """The middles of triangles that lie within another, in its plane, and face the same way."""
    corners = np.concatenate([each.positions[each.indices].reshape(-1, 3, 3) for each in geometry_list]).astype(float)
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    planes = np.column_stack([normals, (normals * corners[:, 0]).sum(axis=1)]).round(3) + 0.0
    found = []
    for plane in np.unique(planes[normals[:, 1] > -0.999], axis=0):
        flat = corners[(planes == plane).all(axis=1)]
        inward = np.cross(plane[:3], np.roll(flat, -1, axis=1) - flat)
        middles = flat.mean(axis=1)
        within = (((middles[:, None, None] - flat) * inward).sum(axis=3) > 1e-7).all(axis=2)
        found += middles[within.sum(axis=1) > 1].round(2).tolist()
    return found


def test_no_two_surfaces_of_the_keep_fight_for_a_pixel():
    parts = geometries(load_model(FILES["keep"]))
    assert flickering(parts) == []
    assert flickering([parts[0], parts[0]]) != []


@pytest.mark.parametrize("path", models_of("dungeon"), ids=lambda path: path.stem)
def test_no_two_surfaces_of_a_piece_of_the_dungeon_fight_for_a_pixel(path):
    assert [place for mesh in load_model(path).meshes for place in flickering(mesh)] == []


@pytest.fixture
def keep(new_game):
    """The scene's props, without the game."""
    game = new_game(radius=3)
    for prop in tomllib.loads((QUEST / "scene.toml").read_text(encoding="utf-8"))["props"]:
        place = Transform(prop["position"])
        game.world.spawn(Prop(QUEST / prop["model"]), place, Collider(prop.get("collider", "mesh")))
        if prop.get("name") == "gate":
            game.gate = place
    game.teleport((0, FLOOR, 10))
    game.settle()
    game.tick()
    return game


def raise_gate(keep):
    keep.gate.position += Vec3(0, 3.5, 0)
    keep.tick()


@pytest.mark.slow
def test_goblins_reach_the_courtyard_from_every_room_only_once_the_gate_is_raised(keep):
    agents = [NavAgent((-2, FLOOR, 6), speed=6, stop_distance=2) for _ in ROOMS]
    places = [Transform((x, FLOOR, z)) for x, z in ROOMS.values()]
    for agent, place in zip(agents, places, strict=True):
        keep.world.spawn(agent, place, Prop(FILES["goblin"]))
    keep.settle()
    keep.tick(120)
    assert [agent.state for agent in agents] == ["blocked"] * len(ROOMS)
    raise_gate(keep)
    keep.tick(420)
    assert [agent.state for agent in agents] == ["arrived"] * len(ROOMS)
    assert all(place.position.z > 2 for place in places)


@pytest.mark.parametrize(
    ("start", "end"), [((0, 2), (0, -2)), ((-6, -7), (-10, -7)), ((6, -7), (10, -7)), ((0, -12), (0, -16))]
)
def test_the_player_walks_through_a_doorway(keep, start, end):
    raise_gate(keep)
    keep.teleport((start[0], FLOOR, start[1]), look_at=(end[0], FLOOR + 1.6, end[1]))
    hold(keep, "w", ticks=70)
    assert math.dist(start, keep.position.xz) > 4 and keep.position.y == pytest.approx(FLOOR, abs=0.03)


def test_the_player_steps_on_to_the_dais(keep):
    keep.teleport((0, FLOOR, -18))
    hold(keep, "w", ticks=70)
    assert keep.position.z < -21 and keep.position.y == pytest.approx(FLOOR + 0.3, abs=0.02)


@pytest.mark.parametrize("towards", [(0, 0), (0, 20), (-20, 7), (20, 14)])
def test_jumping_does_not_get_the_player_out_of_the_courtyard(keep, towards):
    keep.teleport((0, FLOOR, 7), look_at=(towards[0], FLOOR + 1.6, towards[1]))
    hold(keep, "w", "space", ticks=240)
    assert abs(keep.position.x) < 7.5 and 0 < keep.position.z < 14


def test_the_raised_gate_is_hidden_in_the_wall(keep):
    raise_gate(keep)
    physics = keep.world.resource(Physics)
    for side in (-1, 1):
        for x in (-1.45, 0, 1.45):
            for y in (3.55, 5, 6.95):
                assert physics.raycast((x, FLOOR + y, 3 * side), (0, 0, -side)).distance < 2.51
