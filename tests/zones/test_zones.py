"""Entered and Left."""

import numpy as np
import pytest
from manual import saved, snippet

from ecsworld import EcsworldError, Entered, Left, Mesh, Vec3
from ecsworld.components import Body, Parent, Prop, RigidBody, Transform, Zone
from ecsworld.maths import from_degrees


@pytest.fixture
def events(game):
    heard = []
    for kind in (Entered, Left):
        game._run.app.on(kind, heard.append)
    return heard


def flier(game, feet, velocity=(0, 0, 0)):
    return game.world.spawn(Transform(feet), Body(floats=True, velocity=Vec3(*velocity)))


def test_the_player_walks_in_and_out(game, events):
    zone = game.world.spawn(Transform((0.5, 65, -3)), Zone((4, 2, 2)))
    game.press("w")
    for _ in range(90):
        game.tick()
        z = game.position.z
        assert events == [Entered(zone, game.player), Left(zone, game.player)][: (z < -1.7) + (z < -4.3)]
    assert len(events) == 2


@pytest.mark.parametrize("speed", [60, 1500])
@pytest.mark.parametrize("thickness", [0, 0.1])
def test_no_speed_skips_a_thin_zone_and_they_are_met_in_order(game, events, speed, thickness):
    zones = [game.world.spawn(Transform((x, 70, 0)), Zone((thickness, 4, 4))) for x in (9, 3, 6)]
    bullet = flier(game, (-10, 70, 0), (speed, 0, 0))
    game.tick(25)
    assert events == [kind(zones[n], bullet) for n in (1, 2, 0) for kind in (Entered, Left)]


def test_a_rigid_body_counts_however_fast(game, events):
    wall, pit = (
        game.world.spawn(Transform((5, 70, 5)), Zone((4, 0, 4))),
        game.world.spawn(Transform((5, 64, 5)), Zone(3)),
    )
    crate = game.world.spawn(Transform((5, 90, 5)), Prop(Mesh.box(0.3)), RigidBody("box", velocity=Vec3(0, -200, 0)))
    game.settle()
    game.tick(60)
    game.world.despawn(crate)
    game.tick()
    assert events == [kind(zone, crate) for zone in (wall, pit) for kind in (Entered, Left)]


@pytest.mark.parametrize("steps_a_tick", [1, 3])
@pytest.mark.parametrize("on_a_child", [False, True])
@pytest.mark.parametrize("rigid", [False, True])
def test_a_zone_on_an_arrow_meets_still_bodies_in_order(game, events, rigid, on_a_child, steps_a_tick):
    targets = [flier(game, (x, 70, 5)) for x in (9, 3, 6)]
    flier(game, (6, 70, 7))
    moving = (Prop(Mesh.box(0.1)), RigidBody("box")) if rigid else (Body(floats=True),)
    zone = arrow = game.world.spawn(Transform((-10, 71, 5)), *moving)
    if on_a_child:
        zone = game.world.spawn(Transform((0, 0.2, 0)), Parent(arrow))
    game.world.add(zone, Zone(0.1))
    game.settle()
    game.world.get(arrow, RigidBody if rigid else Body).velocity = Vec3(300, 0, 0)
    for _ in range(6 // steps_a_tick):
        game._run.app.tick(steps_a_tick / 60)
    assert events == [kind(zone, targets[n]) for n in (1, 2, 0) for kind in (Entered, Left)]


def test_no_fast_platform_carries_its_rider_past_one(game, events):
    game.world.spawn(place := Transform((-12, 69.9, 0)), Prop(Mesh.box((2, 0.2, 2))))
    zones = [game.world.spawn(Transform((x, 71, 0)), Zone((0, 4, 4))) for x in range(-9, 9)]
    rider = game.world.spawn(Transform((-12, 70, 0)), Body(width=0.2))
    game.settle()
    game.tick(2)
    for _ in range(30):
        place.position.x += 0.83
        game.tick()
    assert [it.zone for it in events if it == Entered(it.zone, rider)] == zones


def test_a_zone_that_is_put_down_reports_its_carrier(game, events):
    zone = game.world.spawn(Transform(), Zone(3), Parent(game.player))
    game.tick(3)
    game.world.remove(zone, Parent)
    game.world.get(zone, Transform).position = game.position
    game.tick(3)
    assert events == [Entered(zone, game.player)]


def test_zones_work_with_physics_of_ones_own(game, events):
    game._run.app.replace_plugin("ecsworld.bodies", lambda app: None)
    zone, body = game.world.spawn(Transform((0, 70, 0)), Zone(2)), flier(game, (0, 70, 0))
    game.tick(2)
    assert events == [Entered(zone, body)]


def test_a_teleport_past_a_zone_is_not_a_way_through_it(game, events):
    zone, body = game.world.spawn(Transform((0, 70, 0)), Zone(2)), flier(game, (-5, 70, 0))
    for x in (5, 0, 9):
        game.tick()
        game.world.get(body, Transform).position.x = x
    game.tick()
    assert events == [Entered(zone, body), Left(zone, body)]


@pytest.mark.parametrize("loss", ["body", "zone", "Body", "Zone", "Transform", "both"])
def test_a_despawn_or_a_removal_gives_one_left(game, events, loss):
    world = game.world
    zone, body = world.spawn(Transform((0, 70, 0)), Zone(2)), flier(game, (0, 70, 0))
    game.tick(5)
    for entity in {"body": [body], "zone": [zone], "both": [zone, body]}.get(loss, ()):
        world.despawn(entity)
    if loss[0].isupper():
        world.remove(zone if loss == "Zone" else body, {"Body": Body, "Zone": Zone, "Transform": Transform}[loss])
    game.tick(5)
    assert events == [Entered(zone, body), Left(zone, body)]


def test_a_pickup_that_despawns_itself_is_taken_once(game, events):
    game._run.app.on(Entered, lambda world, event: world.despawn(event.zone))
    coin, first, _ = game.world.spawn(Transform((0, 70, 0)), Zone(2)), flier(game, (0, 70, 0)), flier(game, (0, 70, 0))
    game.tick(3)
    assert events == [Entered(coin, first), Left(coin, first)]


def test_it_moves_turns_and_scales_with_its_parent_and_ignores_the_body_that_carries_it(game, events):
    carrier, ahead, beside = flier(game, (0, 70, 0)), flier(game, (4, 70, -4)), flier(game, (4, 70, 4))
    zone = game.world.spawn(Transform(), Zone((6, 1, 0.5)), Parent(carrier))
    game.world.get(carrier, Transform).rotation = from_degrees(0, 45, 0)
    game.tick(3)
    assert events == []
    game.world.get(carrier, Transform).scale = 2
    game.tick(2)
    game.world.get(zone, Zone).size.z = 12
    game.tick(2)
    assert events == [Entered(zone, ahead), Entered(zone, beside)]


def test_a_crowd_is_inside_exactly_when_it_overlaps_and_the_events_alternate(game, events):
    random, world = np.random.default_rng(0), game.world
    boxes = {}
    for centre, size in zip(
        random.uniform((-8, 66, -8), (8, 80, 8), (12, 3)), random.uniform(0, 7, (12, 3)), strict=True
    ):
        boxes[world.spawn(Transform(centre), Zone(size))] = centre, size
    crowd = [flier(game, random.uniform((-8, 66, -8), (8, 80, 8)), random.normal(0, 9, 3)) for _ in range(150)]
    inside = set()
    for _ in range(30):
        world.despawn(crowd.pop())
        game.tick()
        for event in events:
            assert ((event.zone, event.entity) in inside) == isinstance(event, Left)
            inside ^= {(event.zone, event.entity)}
        events.clear()
        middles = {body: np.add(world.get(body, Transform).position, (0, 0.9, 0)) for body in (*crowd, game.player)}
        assert inside == {
            (zone, body)
            for zone, (centre, size) in boxes.items()
            for body, middle in middles.items()
            if (np.abs(middle - centre) < (size + np.array((0.6, 1.8, 0.6))) / 2).all()
        }
    assert len(inside) > 5


@pytest.mark.parametrize("size", [(1, -1, 1), (1, float("nan"), 1), "big", (1, 2), None])
def test_a_bad_size_is_refused(size):
    with pytest.raises(EcsworldError, match="A Zone's size"):
        Zone(size)


def test_the_manuals_trap_throws_the_player_once(new_game, tmp_path):
    game = new_game(plugins=[saved(tmp_path / "trap.py", snippet("collision.md", "def spring"))])
    game.press("w")
    game.tick(85)
    assert game.position.y > 66 and not game.world.query(Zone)
