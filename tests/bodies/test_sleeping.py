"""Still bodies sleep, and wake when anything near them changes."""

import numpy as np
import pytest
from collision_fixtures import box, model, put
from support import hold

from ecsworld import Blocks, EcsworldError, Vec3
from ecsworld.collision.bodies import Bodies
from ecsworld.components import Body, ChunkLoader, Collider, Primitive, Prop, Transform

DECK = box((-1, -0.2, -1), (1, 0, 1))


def is_asleep(game, entity):
    bodies = game.world.resource(Bodies)
    return bodies.asleep[bodies.table.row_of[entity]]


def sleeper(game, feet, *more, **options):
    entity = game.world.spawn(transform := Transform(feet), body := Body(**options), *more)
    game.settle()
    game.tick(4)
    assert is_asleep(game, entity)
    return entity, transform, body


def test_it_falls_when_the_block_under_it_is_dug_and_its_neighbour_sleeps_on(game):
    (_, above, _), (other, _, _) = sleeper(game, (5.5, 64, 5.5)), sleeper(game, (9.5, 64, 5.5))
    game.voxels.set((5, 63, 5), "air")
    assert game.world.resource(Bodies).update()[0].size == 1
    game.tick(30)
    assert above.position.y == 63 and is_asleep(game, other)


def test_a_player_who_has_stopped_sleeps_and_a_creature_can_still_lift_them(game, tmp_path):
    hold(game, "w", ticks=10)
    game.tick(90)
    assert is_asleep(game, game.player)
    put(game, model(tmp_path, ray=box((-1, 0, -1), (1, 0.2, 1))), game.position, Body(height=0.2))
    game.tick(2)
    assert game.position.y == pytest.approx(64.2)


def test_it_notices_water(game):
    _, _, body = sleeper(game, (5.5, 64, 5.5))
    game.voxels.set((5, 64, 5), "water")
    game.tick()
    assert body.in_liquid


@pytest.mark.parametrize("how", ["despawned", "moved", "hidden", "no collider", "no Transform", "shrunk", "replaced"])
def test_it_falls_when_the_prop_under_it_goes(game, tmp_path, how):
    deck = put(game, model(tmp_path, deck=DECK), (5, 65, 5))
    _, transform, _ = sleeper(game, (5, 65, 5))
    {
        "despawned": lambda: game.world.despawn(deck),
        "moved": lambda: setattr(game.world.get(deck, Transform), "position", (50, 65, 5)),
        "hidden": lambda: setattr(game.world.query(Primitive)[0][1][0], "visible", False),
        "no collider": lambda: game.world.add(deck, Collider("none")),
        "no Transform": lambda: game.world.remove(deck, Transform),
        "shrunk": lambda: setattr(game.world.get(deck, Transform), "scale", 0),
        "replaced": lambda: game.world.add(deck, Prop(model(tmp_path, far=box((8, 0, 8), (9, 1, 9))))),
    }[how]()
    game.settle()
    game.tick(30)
    assert transform.position.y == 64


def test_a_balloon_rises_when_the_ceiling_goes(game, tmp_path):
    ceiling = put(game, model(tmp_path, deck=DECK), (5, 67, 5))
    game.world.spawn(balloon := Transform((5, 64.9, 5)), Body(gravity=-10))
    game.tick(30)
    game.world.despawn(ceiling)
    game.tick(30)
    assert balloon.position.y > 66


def test_a_moving_wall_pushes_it_and_a_moving_floor_carries_it(game, tmp_path):
    wall, deck = (
        put(game, model(tmp_path, wall=box((0, 0, -1), (0.2, 2, 1))), (3, 64, 5)),
        put(game, model(tmp_path, deck=DECK), (3, 65, 9)),
    )
    (_, pushed, _), (_, carried, _) = sleeper(game, (5, 64, 5)), sleeper(game, (3, 65, 9))
    for _ in range(30):
        for prop in (wall, deck):
            game.world.get(prop, Transform).position.x += 0.1
        game.tick()
    game.tick()
    assert (pushed.position.x, carried.position.x) == pytest.approx((6.5, 6))


@pytest.mark.parametrize("how", ["velocity", "in place", "columns", "position", "gravity", "new Transform", "new Body"])
def test_writing_to_it_wakes_it(game, how):
    entity, transform, body = sleeper(game, (5, 64, 5))
    if how == "velocity":
        body.velocity = 0, 9, 0
    elif how == "in place":
        body.velocity.y = 9
    elif how == "columns":
        with game.world.columns(Body) as (_, (bodies,)):
            bodies.velocity[:, 1] = 9
    elif how == "position":
        transform.position.y = 66
    elif how == "gravity":
        body.gravity = -28
    else:
        game.world.add(entity, Transform((5, 66, 5)) if how == "new Transform" else Body(velocity=Vec3(0, 9, 0)))
    game.tick(10)
    assert 64.3 < game.world.get(entity, Transform).position.y < 65.9


def test_vectors_that_are_held_follow_the_kernel(game):
    game.world.spawn(transform := Transform((5, 70, 5)), body := Body())
    position, velocity = transform.position, body.velocity
    game.tick(10)
    assert position == transform.position and position.y < 70 and velocity.y == pytest.approx(-28 / 6)
    velocity.y = 0
    assert body.velocity.y == 0


def test_it_waits_for_its_chunk_and_then_falls(game):
    entity, transform, _ = sleeper(game, (900, 65, 0))
    game.world.add(entity, ChunkLoader(1))
    game.settle()
    game.tick(30)
    assert transform.position.y == 64


def test_it_falls_when_its_block_is_redefined(game):
    def setup(app):
        app.resource(Blocks).add("cloud", "white", solid=solid)

    solid, app = False, game._run.app
    app.add_plugin(setup, "sky_blocks")
    game.voxels.set((5, 64, 5), "cloud")
    app.remove_plugin("sky_blocks")
    _, transform, _ = sleeper(game, (5.5, 65, 5.5))
    app.add_plugin(setup, "sky_blocks")
    game.tick(30)
    assert transform.position.y == 64


def test_solid_bodies_on_one_spot_spread_out_and_sleep_but_bare_ones_stay(game, tmp_path):
    crate, world = model(tmp_path, crate=box((-0.4, 0, -0.4), (0.4, 0.8, 0.4))), game.world
    game.voxels.fill((11, 64, 0), (11, 66, 16), "stone")
    solid = world.spawn_many(50, Transform((8, 64, 8)), Body(width=0.8, height=0.8), Prop(crate))
    bare = world.spawn_many(3, Transform((-8, 64, 8)), Body())
    game.settle()
    game.tick(300)
    feet = np.array([tuple(world.get(entity, Transform).position) for entity in solid])
    assert (np.abs(feet[:, None] - feet).max(axis=2) + np.identity(50)).min() > 0.79
    assert set(feet[:, 1]) == {64} and feet[:, 0].max() <= 10.6 and all(is_asleep(game, each) for each in solid)
    assert {tuple(world.get(entity, Transform).position) for entity in bare} == {(-8, 64, 8)}


def test_a_body_of_no_size_stands_on_a_seam(game):
    assert sleeper(game, (5, 64, 5), width=0, height=0)[1].position.y == 64


def test_one_outside_the_world_is_reported_and_stops_no_other(game):
    lost = game.world.spawn(Transform((1e9, 64, 0)), Body())
    game.world.spawn(other := Transform((5, 70, 5)), Body())
    with pytest.raises(EcsworldError, match=f"The position of entity {lost} must be within"):
        game.tick()
    assert other.position.y < 70
