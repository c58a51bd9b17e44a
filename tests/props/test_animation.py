"""Poses, against values worked out from section 3.11 and Appendix C of the glTF 2.0 specification."""

import math

import numpy as np
import pytest
from gltf_fixtures import CORPUS, QUARTER_TURN_Z, Builder, needs_corpus
from render_fixtures import AIR, GROUND, cube, lab_fixtures, model, paint, skinned, square
from rigs import clip

from ecsworld import EcsworldError, Props, Stage, Time
from ecsworld.components import Animation, Light, Prop, Transform
from ecsworld.maths import from_degrees

shared_game, lab = lab_fixtures(radius=1, size=(96, 72), draw=False)
X, Y, Z = np.identity(3)
ORIGIN = np.zeros(3)


def slider():
    """Its clips take it from the origin to 2 along x in 1 s, and to 2 along y in 2 s."""
    b = model()
    for name, length, way in (("Right", 1, X), ("Up", 2, Y)):
        b.document.animations[b.clip(0, "translation", [0, length], [ORIGIN, 2 * way])].name = name
    return b


def play(lab, builder, playing):
    """The Transform of the node called "shape"."""
    node = lab.props.node(lab.place(builder, AIR, playing), "shape")
    lab.game.settle()
    return lab.world.get(node, Transform)


def sampled(lab, path, times, values, interpolation, moments):
    b, playing = model(), Animation(0, loop=False)
    b.clip(0, path, times, values, interpolation)
    transform, found = play(lab, b, playing), []
    for playing.time in moments:
        lab.game.settle()
        found.append(tuple(getattr(transform, {"translation": "position"}.get(path, path))))
    return np.array(found)


def about_z(degrees):
    """As glTF writes it."""
    return 0, 0, math.sin(math.radians(degrees) / 2), math.cos(math.radians(degrees) / 2)


def degrees_about_z(rotations):
    return np.degrees(2 * np.arctan2(rotations[:, 3], rotations[:, 0])) % 360


def names(lab, *offsets):
    picture = lab.look()
    return [picture.name_at(AIR + offset) for offset in offsets]


@pytest.mark.parametrize(
    ("interpolation", "expected"), [("STEP", [1, 1, 1, 3, 3, 7, 7]), ("LINEAR", [1, 1, 1.5, 3, 6, 7, 7])]
)
@pytest.mark.parametrize("path", ["translation", "scale"])
def test_keys_are_held_or_joined_and_clamped_at_both_ends(lab, path, interpolation, expected):
    keys = np.outer([1, 3, 7], (1, 2, 3))
    found = sampled(lab, path, [1, 2, 4], keys, interpolation, [0, 1, 1.25, 2, 3.5, 4, 9])
    assert found == pytest.approx(np.outer(expected, (1, 2, 3)))


@pytest.mark.parametrize("sign", [1, -1])
def test_a_rotation_turns_at_an_even_rate_by_the_shorter_way(lab, sign):
    keys = [about_z(10), np.multiply(about_z(170), sign)]
    found = sampled(lab, "rotation", [0, 1], keys, "LINEAR", [0.125, 0.25, 0.75])
    assert degrees_about_z(found) == pytest.approx([30, 50, 130], abs=1e-3)


def hermite(start, leaving, arriving, end, span, t):
    weights = 2 * t**3 - 3 * t**2 + 1, span * (t**3 - 2 * t**2 + t), span * (t**3 - t**2), -2 * t**3 + 3 * t**2
    return np.dot(weights, [start, leaving, arriving, end])


@pytest.mark.parametrize(("path", "width"), [("translation", 3), ("rotation", 4)])
def test_a_cubic_spline_scales_its_tangents_by_the_time_between_keys(lab, path, width):
    keys = np.random.default_rng(5).normal(size=(9, width))
    keys /= np.linalg.norm(keys, axis=1, keepdims=True)
    found = sampled(lab, path, [1, 1.5, 4], keys, "CUBICSPLINE", [0, 1.1, 3, 5])
    expected = np.array([keys[1], hermite(*keys[1:5], 0.5, 0.2), hermite(*keys[4:8], 2.5, 0.6), keys[7]])
    if path == "rotation":
        expected = np.roll(expected, 1, axis=1) / np.linalg.norm(expected, axis=1, keepdims=True)
    assert found == pytest.approx(expected, abs=1e-5)


def test_each_channel_follows_its_own_times_whether_or_not_its_neighbour_shares_them(lab):
    b, keys = model(), np.outer([1, 3, 7], (1, 1, 1))
    others = [b.node(name=name) for name in "abc"]
    clip(
        b,
        "All",
        (0, "translation", [0, 2, 4], keys),
        (others[0], "translation", [0, 2, 4], keys, "STEP"),
        (others[1], "translation", [0, 2], keys[:2]),
        (others[2], "translation", [0, 2, 4], keys),
    )
    prop = lab.place(b, AIR, Animation("All", time=3, speed=0))
    nodes = [lab.props.node(prop, name) for name in ("shape", *"abc")]
    lab.game.tick()
    assert [lab.world.get(node, Transform).position.x for node in nodes] == pytest.approx([5, 3, 3, 5])


def test_a_clip_of_one_key_is_a_pose(lab):
    b = model()
    b.clip(0, "translation", [0], [X])
    transform = play(lab, b, Animation(0))
    lab.game.tick(2)
    assert tuple(transform.position) == (1, 0, 0)


@pytest.mark.parametrize(
    ("options", "x"),
    [
        ({}, 0.2),
        ({"speed": 0}, 0),
        ({"speed": 13}, 0.6),
        ({"speed": 13, "loop": False}, 2),
        ({"speed": -1}, 1.8),
        ({"speed": -1, "loop": False, "time": 1}, 1.8),
        ({"time": 0.5}, 1.2),
    ],
)
def test_a_clip_runs_at_its_speed_and_loops_or_stops(lab, options, x):
    transform = play(lab, slider(), Animation("Right", **options))
    lab.game.tick(6)
    assert transform.position.x == pytest.approx(x)


def test_a_paused_game_holds_the_pose(lab, monkeypatch):
    transform = play(lab, slider(), Animation("Right"))
    monkeypatch.setattr(lab.world.resource(Time), "paused", True)
    lab.game.tick(3)
    assert transform.position.x == 0


def test_placements_of_one_model_animate_independently(lab):
    path = lab.write(slider())
    lab.place(path, AIR - 2 * X, Animation("Right", time=0.5))
    lab.place(path, AIR + X, Animation("up", time=1.5))
    lab.place(path, AIR - 1.5 * Y)
    assert names(lab, -X, X + 1.5 * Y, -1.5 * Y, -2 * X, X) == ["red", "red", "red", None, None]


def test_changing_the_clip_fades_to_the_start_of_the_new_one(lab):
    transform = play(lab, slider(), playing := Animation("Right", speed=0, time=0.5, fade=0.1))
    playing.clip = "Up"
    track = []
    for _ in range(8):
        lab.game.tick()
        track.append(tuple(transform.position))
    assert np.array(track) == pytest.approx(np.outer([6, 5, 4, 3, 2, 1, 0, 0], X / 6))


def test_a_fade_that_is_interrupted_does_not_jump(lab):
    transform = play(lab, slider(), playing := Animation("Right", time=0.8))
    for playing.clip in ("Up", "Right", "Up"):
        for _ in range(4):
            before = np.array(transform.position)
            lab.game.tick()
            assert math.dist(before, transform.position) < 0.2


def test_with_no_fade_a_new_clip_starts_at_once_at_the_time_given(lab):
    transform = play(lab, slider(), playing := Animation("Right", time=0.25, fade=0))
    playing.clip, playing.time = "Up", 1.5
    lab.game.settle()
    assert tuple(transform.position) == pytest.approx((0, 1.5, 0))


def test_removing_the_animation_returns_to_the_rest_pose(lab):
    prop = lab.place(slider(), AIR, Animation("Right", time=0.9))
    assert names(lab, 0, 1.8 * X) == [None, "red"]
    lab.world.remove(prop, Animation)
    lab.game.tick(15)
    assert names(lab, 0, 1.8 * X) == ["red", None]


def test_a_clip_that_a_system_chooses_starts_from_its_beginning(new_game, tmp_path):
    def switch(world, dt):
        for _, (playing,) in world.query(Animation):
            if playing.clip == "Right" and playing.time > 0.49:
                playing.clip = "Up"

    slider().write(tmp_path / "slider.glb")
    (tmp_path / "scene.toml").write_text(
        "props = [{ model = 'slider.glb', animation = { clip = 'Right', speed = 6 } }]"
    )
    game = new_game(scene=tmp_path / "scene.toml", plugins=[lambda app: app.add_system(switch, Stage.UPDATE)])
    game.tick(6)
    ((prop, (playing,)),) = game.world.query(Animation)
    assert (playing.clip, playing.time) == ("Up", pytest.approx(0.1))
    assert game.world.resource(Props).clips(prop) == {"Right": 1, "Up": 2}


def test_a_write_overrides_only_that_part_of_a_node(lab):
    transform = play(lab, slider(), Animation("Right"))
    transform.rotation = from_degrees(0, 0, 45)
    lab.game.tick(6)
    assert transform.position.x == pytest.approx(0.2) and transform.rotation == from_degrees(0, 0, 45)
    transform.position.x = -2
    lab.game.tick(6)
    assert transform.position.x == -2 and names(lab, -2 * X) == ["red"]


@pytest.mark.parametrize("ticks", [0, 3])
def test_assigning_the_value_that_a_node_already_has_holds_it_there(lab, ticks):
    transform = lab.world.get(lab.props.node(lab.place(slider(), AIR, Animation("Right")), "shape"), Transform)
    lab.game.tick(ticks)
    transform.position = held = tuple(transform.position)
    lab.game.tick(3)
    assert tuple(transform.position) == held


def test_an_unknown_clip_lists_the_clips_once_and_leaves_the_rest_pose(lab, caplog):
    lab.place(slider(), AIR, playing := Animation("Rihgt"))
    lab.game.tick(3)
    (message,) = caplog.messages
    assert "Did you mean 'Right'" in message and "Right, Up" in message
    assert names(lab, 0) == ["red"]
    playing.clip, playing.time, playing.fade = "Right", 0.9, 0
    assert names(lab, 1.8 * X) == ["red"]


@pytest.mark.parametrize("field", ["time", "speed"])
def test_a_time_or_speed_that_is_not_a_number_is_named(lab, field):
    play(lab, slider(), playing := Animation("Right"))
    with pytest.raises(EcsworldError, match="Animation"):
        setattr(playing, field, math.nan)
        lab.game.tick()


def test_a_skin_blends_its_joints_after_their_inverse_binds(lab):
    """Three squares in a row: on a still root, half on each joint, and on an elbow that bends."""
    b = Builder()
    elbow = b.node(translation=[0.5, 0, 0])
    root = b.node(children=[elbow], translation=[-1, 0, 0])
    binds = np.array([np.identity(4)] * 2)
    binds[:, 0, 3] = 1, 0.5
    skin = b.skin([root, elbow], binds)
    for color, x, share in (("red", -1.5, 0), ("green", 0.5, 0.5), ("blue", 1.5, 1)):
        bound = {"JOINTS_0": b.accessor([(0, 1, 0, 0)] * 4, "u1"), "WEIGHTS_0": [(1 - share, share, 0, 0)] * 4}
        b.node(mesh=b.mesh(**square(x * X, 0.5), **bound, material=paint(b, color)), skin=skin)
    b.clip(elbow, "rotation", [0, 1], [about_z(0), QUARTER_TURN_Z])
    path = lab.write(b)
    lab.place(path, AIR, Animation(0, loop=False, time=1))
    lab.place(path, AIR - Y)
    assert names(lab, -1.5 * X, 0.5 * Y, 2 * Y - 0.5 * X, 1.5 * X) == ["red", "green", "blue", None]
    assert names(lab, -1.5 * X - Y, 0.5 * X - Y, 1.5 * X - Y) == ["red", "green", "blue"]


def morphing(far=2):
    """Its targets move it along x and y, and its clip takes their weights from (0, 1) to (1, -1)."""
    b = Builder()
    targets = [{"POSITION": b.accessor([far * way] * 4)} for way in (X, Y)]
    b.show(**square(), targets=targets, material=paint(b, "red"))
    b.document.meshes[0].weights = [-1, 0]
    b.clip(0, "weights", [0, 1], [0, 1, 1, -1])
    return b


def test_morph_targets_add_by_their_default_or_animated_weights(lab):
    path = lab.write(morphing())
    lab.place(path)
    lab.place(path, AIR, Animation(0, time=0.75))
    lab.place(path, AIR, Animation(0))
    assert names(lab, -2 * X, 1.5 * X - Y, 2 * Y, 0) == ["red", "red", "red", None]


def travelling(kind, shape):
    """Its clip ends 30 along x from where it rests."""
    if kind == "morph":
        b = Builder()
        b.show(**shape, targets=[{"POSITION": b.accessor([30 * X] * len(shape["POSITION"]))}], material=paint(b, "red"))
        b.clip(0, "weights", [0, 1], [0, 1])
    else:
        b = skinned(shape, {}) if kind == "skin" else model(shape)
        b.clip(0, "translation", [0, 1], [ORIGIN, 30 * X])
    return b


@pytest.mark.parametrize("kind", ["node", "skin", "morph"])
def test_culling_follows_the_pose(lab, kind):
    lab.place(travelling(kind, square()), AIR - 30 * X, playing := Animation(0, loop=False))
    assert names(lab, 0) == [None]
    playing.time = 1
    assert names(lab, 0) == ["red"]


@pytest.mark.parametrize("kind", ["node", "skin", "morph"])
def test_the_shadow_follows_the_pose(lab, kind):
    lab.set_quality("medium")
    spot = np.array([8.0, GROUND, 8])
    lab.place(travelling(kind, cube()), spot + 6 * Y - 30 * X, playing := Animation(0, loop=False))
    lit, found = lab.look_down(spot, 4).brightness(spot), []
    for playing.time in (1, 0.9):
        found.append(lab.look().brightness(spot) / lit)
    assert found[0] < 0.8 and found[1] == pytest.approx(1)


def test_a_models_light_follows_its_animated_node(lab):
    b = model()
    b.document.nodes[0].extensions = {"KHR_lights_punctual": {"light": 0}}
    b.document.extensions = {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 80}]}}
    b.clip(0, "translation", [0, 1], [Y, Y + 4 * X])
    lab.place(b, AIR, Animation(0, time=0.5))
    lab.game.settle()
    ((_, (_, transform)),) = lab.world.query(Light, Transform)
    assert tuple(transform.world_matrix[3])[:3] == pytest.approx(AIR + Y + 2 * X)


@needs_corpus
def test_the_fox_runs_on_the_spot(lab):
    lab.place(next((CORPUS / "khronos-Fox").rglob("*.gl*")), AIR - Y, playing := Animation("Run"), scale=0.025)
    first = lab.look(AIR + 4 * X, AIR)
    playing.time = 0.4
    rows, columns = (lab.look().difference(first) > 30).nonzero()
    assert len(rows) > 100 and np.ptp(columns) < 70 and np.ptp(rows) < 40


def test_infinity_written_to_a_node_just_before_posing_does_not_enter_its_pose(new_game, tmp_path):
    game, model_path = new_game(), slider().write(tmp_path / "slider.glb")
    prop = game.world.spawn(Prop(model_path), Animation("Right"), Transform((5, 70, 5)))
    transform = game.world.get(game.world.resource(Props).node(prop, "shape"), Transform)
    game.tick(3)
    spoilt = [transform]

    def spoil(world, dt):
        while spoilt:
            spoilt.pop().position.x = math.inf

    game._run.app.add_system(spoil, Stage.TRANSFORM, after="props", before="posing")
    with pytest.raises(EcsworldError, match="inf"):
        game.tick()
    game.tick(2)
    assert transform.position.x == pytest.approx(2 * 5 / 60), "it still follows the clip, which began in the first tick"
