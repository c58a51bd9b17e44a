"""Hulls that rest on a face with many corners."""

from itertools import product
from pathlib import Path

import numpy as np
import pytest
from collision_fixtures import put
from pyglm import glm
from pytest import approx
from rigid_steps import drop, listening, path, place, rigid, sleep

from ecsworld import Mesh, Vec3
from ecsworld.components import Prop, RigidBody, Transform
from ecsworld.maths import from_degrees
from ecsworld.rigid_bodies.shapes import Outline

BARREL = Path(__file__).parents[2] / "examples/quest/models/barrel.glb"
SIDES = 5, 6, 8, 10, 16, 32, 64
PROFILES = {
    "tall": [(0.2, 0), (0.2, 1.6)],
    "squat": [(0.6, 0), (0.6, 0.2)],
    "tiny": [(0.04, 0), (0.04, 0.12)],
    "barrel": [(0.33, 0), (0.4, 0.3), (0.4, 0.7), (0.33, 1)],
    "bowl": [(0.2, 0), (0.45, 0.04), (0.6, 0.2), (0.6, 0.4)],
}
"""The radius and the height of each ring."""


def lathe(sides, rings, lean=0):
    angles = np.arange(sides) * 2 * np.pi / sides
    points = [(r * np.cos(angle) + lean * y, y, r * np.sin(angle)) for r, y in rings for angle in angles]
    edges = [(ring * sides + k, ring * sides + (k + 1) % sides) for ring in range(len(rings) - 1) for k in range(sides)]
    return Mesh(points, [each for a, b in edges for each in ((a, a + sides, b), (b, a + sides, b + sides))])


def spot(number, y):
    """Some lie across the seams between tiles."""
    return Vec3(number % 7 * 2 - 6, y, number // 7 * 2 + 4)


def assert_stand_still(game, bodies):
    """Each is a model, a position and a rotation."""
    entities = [game.world.spawn(Transform(at, turn), Prop(model), RigidBody()) for model, at, turn in bodies]
    game.settle()
    sleep(game, most=60)
    for entity, (_, at, turn) in zip(entities, bodies, strict=True):
        now = game.world.get(entity, Transform)
        assert tuple(now.position) == approx(tuple(at), abs=0.005)
        assert glm.distance(now.rotation * Vec3(1, 1, 0), turn * Vec3(1, 1, 0)) < 0.01


@pytest.fixture(params=["blocks", "prop"])
def floor(request, game):
    """Its height."""
    if request.param == "blocks":
        return 64
    put(game, Mesh.box((16, 0.2, 16)), (0, 65.9, 10))
    return 66


def test_the_quests_barrel_stands_still(game, floor):
    assert_stand_still(game, [(BARREL, spot(k, floor), from_degrees(0, 25 * k, 0)) for k in range(14)])


@pytest.mark.parametrize("profile", PROFILES)
def test_it_stands_still_on_either_end(game, floor, profile):
    rings, bodies = PROFILES[profile], []
    for k, (flipped, _, sides) in enumerate(product((0, 1), range(2), SIDES)):
        at = spot(k, floor + flipped * rings[-1][1])
        bodies.append((lathe(sides, rings), at, from_degrees(180 * flipped, 37 * k, 0)))
    assert_stand_still(game, bodies)


def test_one_that_leans_stands_if_its_weight_is_over_its_base(game):
    rings = [(0.4, 0), (0.4, 1)]
    assert_stand_still(game, [(lathe(n, rings, 0.6), spot(k, 64), from_degrees(0, 0, 0)) for k, n in enumerate(SIDES)])
    too_far = drop(game, (0, 64, 10), lathe(16, rings, 1))
    game.tick(90)
    assert (game.world.get(too_far, Transform).rotation * Vec3(0, 1, 0)).y < 0.9


@pytest.mark.parametrize("profile", ["squat", "barrel"])
def test_a_stack_stands_still(game, profile):
    rings, bodies = PROFILES[profile], []
    for (k, sides), level in product(enumerate(SIDES), range(3)):
        bodies.append((lathe(sides, rings), spot(k, 64 + level * rings[-1][1]), from_degrees(0, 37 * len(bodies), 0)))
    assert_stand_still(game, bodies)


def test_a_small_thing_rests_anywhere_on_its_lid(game):
    bodies = []
    for k, sides in enumerate(SIDES * 3):
        bodies.append((lathe(sides, PROFILES["squat"]), spot(k, 64), from_degrees(0, 37 * k, 0)))
        bodies.append((Mesh.box(0.12), spot(k, 64.26) + Vec3(0.43, 0, 0), from_degrees(0, 0, 0)))
    assert_stand_still(game, bodies)


@pytest.mark.parametrize("model", [BARREL, lathe(32, PROFILES["barrel"])], ids=["10 sides", "32 sides"])
def test_on_its_side_it_rolls_and_then_stops(game, model):
    barrel = drop(game, (-6, 64.45, 6), model, rotation=from_degrees(90, 0, 0), velocity=(6, 0, 0))
    turned = 0
    for _ in range(40):
        game.tick()
        turned -= rigid(game, barrel).spin.z / 60
    assert turned > np.pi
    assert turned * 0.4 == approx(place(game, barrel).x + 6, rel=0.3)
    sleep(game)
    assert abs((game.world.get(barrel, Transform).rotation * Vec3(0, 1, 0)).y) < 0.3


def test_it_slides_upright_over_seams(game):
    game.voxels.set((2, 64, 7), "stone_slab")  # It cuts the floor around it into strips.
    puck = drop(game, (-14, 64, 3.2), lathe(16, PROFILES["barrel"]), friction=0.01, velocity=(14, 0, 0.5))
    places = path(game, puck, 150)
    assert places[-1].x > 15
    assert max(abs(each.y - 64) for each in places) < 0.01


def test_no_speed_takes_it_through_a_floor(game, floor):
    barrel = drop(game, (0, 90, 8), lathe(16, PROFILES["squat"]), velocity=(0, -400, 0))
    sleep(game)
    assert place(game, barrel).y == approx(floor + 0.1, abs=0.11)


def test_a_flat_landing_is_one_hit(new_game):
    hits = []
    game = new_game(plugins=[listening(hits)])
    barrel = drop(game, (4, 65, 4), lathe(16, PROFILES["barrel"]))
    sleep(game)
    assert [(hit.a, hit.b, hit.speed) for hit in hits] == [(barrel, None, approx((2 * 28) ** 0.5, rel=0.1))]
    assert tuple(hits[0].point) == approx((4, 64, 4), abs=0.15)


def test_it_has_the_mass_and_the_inertia_of_its_outline():
    radius, height = 0.5, 1.6
    cone = Outline(lathe(32, [(radius, 0), (0, height)]).positions.astype(float)).shape("hull", (1, 1, 1))
    properties = cone.mass_properties(10)
    assert (cone.volume, properties.mass) == approx((np.pi * radius**2 * height / 3, 10), rel=0.01)
    assert properties.local_com.to_tuple() == approx((0, -height / 4, 0), abs=1e-4)
    along, across = 3 * radius**2, 1.5 * radius**2 + 3 / 8 * height**2
    assert sorted(properties.principal_inertia.to_tuple()) == approx([along, across, across], rel=0.01)


def test_a_long_thin_rod_at_any_angle_has_a_shape():
    """Some of their pyramids are too thin for Rapier."""
    random = np.random.default_rng(0)
    for _ in range(100):
        rod = lathe(10, [(random.uniform(0.001, 0.03), 0), (0.02, 30)]).positions
        assert Outline(rod @ np.linalg.qr(random.normal(size=(3, 3)))[0]).shape("hull", (1, 1, 1)).volume > 0
