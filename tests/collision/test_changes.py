"""Props that move, appear, load slowly, or have bodies of their own."""

import math
import threading

import pytest
from collision_fixtures import box, messy, model, put, state, trail
from gltf_fixtures import CORPUS, Builder, needs_corpus
from support import hold

from ecsworld import Physics, Props, Vec3
from ecsworld.collision.colliders import Colliders
from ecsworld.components import Animation, Body, Collider, Parent, Player, Prop, Transform
from ecsworld.components.props import Fitting
from ecsworld.core.time import Time
from ecsworld.core.view import View
from ecsworld.launch import Launch, build_app
from ecsworld.maths import from_degrees
from ecsworld.offscreen import Offscreen
from ecsworld.props import assets

DECK = box((-2, -0.2, -2), (2, 0, 2))
START = Vec3(0.5, 64, 0.5)


def drive(game, entity, ticks, move=(0, 0, 0), turn=0):
    transform = game.world.get(entity, Transform)
    for _ in range(ticks):
        transform.position += Vec3(*move)
        transform.rotation = from_degrees(0, turn, 0) * transform.rotation
        game.tick()


@pytest.mark.parametrize("shape", ["mesh", "box"])
def test_the_player_rides_a_prop_that_moves_and_turns(game, tmp_path, shape):
    deck = put(game, model(tmp_path, deck=DECK), (0, 70, 0), Collider(shape))
    game.teleport((1, 70, 0))
    game.tick()
    drive(game, deck, 30, (0.1, 0.3, 0), turn=3)
    assert tuple(game.position) == pytest.approx((3, 79, -1))
    assert game.world.get(game.player, Player).yaw == pytest.approx(90)
    drive(game, deck, 10, (0, -0.7, 0))
    assert tuple(game.position) == pytest.approx((3, 72, -1)) and state(game).on_ground
    hold(game, "space", ticks=1)
    drive(game, deck, 45, (0, 0, 0.1))
    assert tuple(game.position) == pytest.approx((3, 72, 3.5))
    drive(game, deck, 1, (50, 0, 0))
    game.tick(5)
    assert game.position.x == pytest.approx(3) and game.position.y < 72


def test_a_wall_of_blocks_holds_a_rider_back(game, tmp_path):
    deck = put(game, model(tmp_path, deck=DECK), (0, 65, 0))
    game.voxels.fill((1, 65, -1), (1, 67, 1), "stone")
    game.teleport((0, 65, 0))
    drive(game, deck, 15, (0.1, 0, 0))
    assert tuple(game.position) == pytest.approx((0.7, 65, 0))


@pytest.mark.parametrize("rate", [20, 144])
def test_a_lift_that_a_clip_moves_keeps_the_eye_steady_at_any_frame_rate(tmp_path, rate):
    b = Builder()
    lift = b.node(name="lift", mesh=b.mesh(POSITION=[corner for triangle in DECK for corner in triangle]))
    b.clip(lift, "translation", [0, 1], [(0, 0, 0), (3, 4, 0)])
    with Offscreen(build_app(Launch(radius=1, size=(32, 18), terrain="flat"), lockstep=True)) as run:
        world, clip = run.app.world, Animation("translation", speed=0)
        world.spawn(Transform((0, 66, 0)), Prop(b.write(tmp_path / "lift.glb")), clip)
        run.teleport((0, 66, 0), None)
        run.settle()
        run.app.tick()
        clip.speed = 1
        for _ in range(rate // 3):
            run.app.tick(1 / rate)
            assert tuple(world.resource(View).eye) == pytest.approx((3 * clip.time, 67.62 + 4 * clip.time, 0), abs=1e-4)


def test_a_door_that_a_plugin_swings_blocks_the_way_and_pushes(game, tmp_path):
    prop = put(game, model(tmp_path, door=box((0, 0, -0.03), (2, 2.2, 0.03))), (-0.5, 64, -0.5))
    hold(game, "w", ticks=20)
    assert game.position.z == pytest.approx(-0.17)
    drive(game, game.world.resource(Props).node(prop, "door"), 30, turn=-3)
    game.tick()
    assert game.position.y == 64 and game.position.z > 0.3 and game.position.x < -0.5
    hold(game, "w", ticks=30)
    assert game.position.z < -1


@pytest.mark.parametrize(
    ("triangles", "shape"),
    [
        (box((-3, -1, -3), (3, 6, 3)), "mesh"),
        (messy(box((-3, -1, -3), (3, 6, 3))), "box"),
        (messy(box((-0.5, 0, -0.5), (0.5, 1, 0.5))), "mesh"),
        (messy(box((-3, 0, -0.05), (3, 3, 0.05))), "mesh"),
        (messy(box((-3, -1, -3), (3, 0.3, 3))), "mesh"),
    ],
    ids=["rock", "box", "crate", "wall", "floor"],
)
def test_a_player_on_whom_a_prop_appears_gets_out(game, tmp_path, triangles, shape):
    put(game, model(tmp_path, thing=triangles), START, Collider(shape), scale=(-1, 1, 1))
    game.tick(20)
    x, y, z = game.position
    assert y >= 64 and state(game).on_ground
    assert game.world.resource(Colliders).within((x - 0.2, y + 0.01, z - 0.2, x + 0.2, y + 1.8, z + 0.2)) == []


def test_a_closed_room_keeps_the_player_in(game, tmp_path):
    room = [triangle[::-1] for triangle in box((-1, 0, -1), (1, 3, 1))]
    put(game, model(tmp_path, room=room), START)
    hold(game, "w", "d", ticks=30)
    assert tuple(game.position) == pytest.approx((1.2, 64, -0.2))


def test_a_thin_roof_over_a_floor_is_not_taken_for_a_rock(game, tmp_path):
    roof = [triangle for triangle in box((-3, 0, -3), (3, 3, 3)) if any(y for _, y, _ in triangle)]
    put(game, model(tmp_path, roof=roof, floor=DECK), START)
    game.tick(2)
    assert game.position == START


def test_a_body_waits_above_a_prop_that_is_loading_but_walks_on_blocks(game, tmp_path, monkeypatch):
    gate, load = threading.Event(), assets.load_prepared
    monkeypatch.setattr(assets, "load_prepared", lambda path: gate.wait() and load(path))
    game.world.resource(Time).lockstep = False
    try:
        game.world.spawn(Transform((5, 70, 5)), Prop(model(tmp_path, deck=DECK)))
        above = game.world.get(game.world.spawn(Transform((5, 70.5, 5)), Body()), Transform)
        hold(game, "w", "space", ticks=10)
        game.tick(35)
        assert above.position.y == 70.5
        assert game.position.y == 64 and game.position.z < 0
    finally:
        gate.set()
        game.world.resource(Time).lockstep = True
    game.tick(20)
    assert above.position.y == 70


def test_props_with_bodies_fall_stack_and_do_not_climb_each_other(game, tmp_path):
    crate = model(tmp_path, crate=box((-0.5, 0, -0.5), (0.5, 0.4, 0.5)))
    places = (4, 64.5, 4), (4, 65.5, 4), (8, 64, 8), (8.2, 64, 8)
    crates = [put(game, crate, place, Body(width=1, height=0.4)) for place in places]
    put(game, crate, (0, 1, 0), Parent(game.player))
    game.tick(30)
    ends = [number for entity in crates for number in game.world.get(entity, Transform).position]
    assert ends == pytest.approx([4, 64, 4, 4, 64.4, 4, 8, 64, 8, 8.2, 64, 8])
    assert game.position == START


def test_a_creature_blocks_the_player_but_never_shoves_or_traps(game, tmp_path):
    body = Body()
    put(game, model(tmp_path, cow=box((-0.5, 0, -1), (0.5, 1.5, 1))), (0.5, 64, -2), body)
    hold(game, "w", ticks=20)
    assert game.position.z == pytest.approx(-0.7)
    body.velocity.z = 3
    game.tick(25)
    body.velocity.z = 0
    assert tuple(game.position) == pytest.approx((0.5, 64, -0.7), abs=0.06)
    hold(game, "d", ticks=20)
    assert game.position.x > 1.5 and game.position.y == 64


def test_far_props_are_never_looked_at(game, tmp_path, monkeypatch):
    path = model(tmp_path, deck=DECK)
    for n in range(100):
        game.world.spawn(Transform((30 + 5 * n, 64, 0)), Prop(path))
    game.settle()
    monkeypatch.setattr(Colliders, "shape_of", lambda *_: pytest.fail("A far prop was looked at."))
    hold(game, "w", ticks=5)


@needs_corpus
@pytest.mark.parametrize("name", ["sketchfab-forest-house", "kenney-city-building-small-a", "magicavoxel-tower"])
def test_a_downloaded_model_is_landed_on_and_is_never_passed_through(game, name):
    path = next(path for path in sorted((CORPUS / name).rglob("*")) if path.suffix in (".glb", ".gltf"))
    game.teleport((0, 90, 0))
    prop = put(game, path, (0, 64, 0), Fitting(7, grounded=True), turn=25)
    physics = game.world.resource(Physics)
    hits = (physics.raycast((x, 90, z), (0, -1, 0)) for x in range(-3, 4) for z in range(-3, 4))
    top = max((hit.point for hit in hits if hit.prop == prop), key=lambda point: point.y)
    game.teleport(top + Vec3(0, 1.5, 0))
    last = game.position
    for yaw in (0, 130, 260, 30):
        game.world.get(game.player, Player).yaw = yaw
        for step in trail(game, ticks=10) + trail(game, "w", ticks=30):
            if step.feet != last:
                assert physics.raycast(last + Vec3(0, 0.9, 0), step.feet - last, math.dist(last, step.feet)) is None
            last = step.feet
