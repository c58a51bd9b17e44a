"""Hunters, and what being hurt does to a creature."""

import math

import pytest
from block_steps import app_of
from creature_steps import simulate
from manual import saved, snippet

from ecsworld import Creatures, Damage, Died, Hurt, Mesh, Props, Sounds, Vec3
from ecsworld.components import (
    Animation,
    Body,
    Creature,
    DroppedItem,
    Health,
    Hunter,
    Material,
    NavAgent,
    Player,
    Prop,
    Transform,
)
from ecsworld.components.creatures import Chase, WindUp


@pytest.fixture
def hurts(game):
    game.world.add(game.player, Health())
    app_of(game).on(Hurt, lambda event: found.append(event))
    found = []
    return found


def spawn(game, name, position):
    entity = game.world.resource(Creatures).spawn(name, position)
    game.settle()
    return entity


def until_it_winds_up(game, hunter):
    assert any(simulate(game, 1 / 60) or game.world.try_get(hunter, WindUp) for _ in range(300))


def test_a_hunter_runs_up_winds_up_and_strikes_and_then_waits(game, hurts):
    gloomling = spawn(game, "gloomling", (0.5, 64, -7))
    simulate(game, 1)
    assert game.world.get(gloomling, Animation).clip == "Run"
    until_it_winds_up(game, gloomling)
    simulate(game, 0.4)
    assert game.world.get(gloomling, Animation).clip == "Attack" and hurts == []
    simulate(game, 1.2)
    assert hurts == [Hurt(game.player, 3, gloomling, "gloomling")]
    simulate(game, 1)
    assert len(hurts) == 2


@pytest.mark.parametrize("escape", ["step", "door", "prop"])
def test_a_strike_misses_a_player_who_steps_back_or_is_behind_something(game, hurts, escape):
    game.teleport((0.5, 64, 1.4))
    hunter = game.world.spawn(Transform((0.5, 64, -0.4)), Body(), Hunter(reach=1.5))
    until_it_winds_up(game, hunter)
    if escape == "step":
        game.teleport((0.5, 64, 2.4))
    elif escape == "door":
        game.voxels.set((0, 64, 0), "oak_door[facing=north]")
    else:
        game.world.spawn(Transform((0.5, 65, 0.5), scale=(3, 3, 0.1)), Prop(Mesh.box()))
        game.settle()
    simulate(game, 0.6)
    assert hurts == [] and game.world.try_get(hunter, WindUp) is None


def test_a_closed_hut_is_safe_and_the_hunter_gives_up_and_wanders(game, hurts):
    skitter = spawn(game, "skitter", (0.5, 64, -9))
    simulate(game, 0.3)
    assert game.world.try_get(skitter, Chase)
    game.voxels.fill((-1, 64, -1), (1, 66, 1), "dirt")
    game.voxels.fill((0, 64, 0), (0, 65, 0), "air")
    game.voxels.set((0, 64, -1), "oak_door")
    simulate(game, 7)
    assert hurts == [] and not game.world.try_get(skitter, Chase) and game.world.get(skitter, NavAgent).speed == 1.4


def test_it_picks_the_nearest_living_player_in_sight_and_goes_back_to_its_patrol(game, hurts):
    def other(x, *parts):
        return game.world.spawn(Transform((x, 64, 8)), Body(), Player(), *parts)

    other(2), other(3, Health(0, 20))
    near = other(-5, Health())
    guard = game.world.spawn(Transform((0, 64, 8)), Body(), Hunter(1, sight=6), NavAgent((0, 64, 14), speed=0.5))
    simulate(game, 2.5)
    assert hurts == [Hurt(near, 1, guard, "attack")]
    game.world.despawn(near)
    simulate(game, 0.8)
    assert game.world.get(guard, NavAgent).target == Vec3(0, 64, 14) and game.world.get(guard, NavAgent).speed == 0.5


def test_a_hunter_turns_on_a_player_who_hurts_it_from_beyond_its_sight(game, hurts):
    hunter = game.world.spawn(Transform((0.5, 64, -5)), Body(), Hunter(sight=4), Health())
    simulate(game, 0.3)
    assert game.world.try_get(hunter, Chase) is None
    game.world.emit(Damage(hunter, 1, by=game.player))
    assert game.world.get(hunter, Chase).target == game.player


def test_the_manuals_scene(new_game, tmp_path):
    game = new_game(scene=saved(tmp_path / "a.toml", snippet("creatures.md", "components.Hunter")))
    game.teleport((0, 64, -3))
    game.world.add(game.player, health := Health())
    simulate(game, 2)
    assert health.points == 15


def test_a_hurt_animal_flashes_cries_is_knocked_back_and_runs_for_a_while(game):
    sheep = spawn(game, "sheep", (0.5, 64, -2))
    simulate(game, 0.2)
    parts, transform = game.world.resource(Props).primitives(sheep), game.world.get(sheep, Transform)
    game.world.add(parts[0], own := Material("blue"))
    game.world.emit(Damage(sheep, 1, by=game.player))
    assert all(game.world.get(part, Material).emissive[0] > 0.2 for part in parts)
    assert game.world.try_get(sheep, Material) is None and game.world.resource(Sounds).played[-1].name == "sheep"
    assert game.world.get(sheep, Body).velocity.z < -5
    simulate(game, 2)
    assert [game.world.try_get(part, Material) for part in parts] == [own, None]
    assert math.dist(transform.position, game.position) > 8 and game.world.get(sheep, Animation).clip == "Run"
    simulate(game, 2.5)
    assert game.world.get(sheep, Animation).clip == "Idle" and game.world.get(sheep, NavAgent).target is None


def test_a_dead_creature_drops_its_loot_falls_over_and_goes_unless_a_handler_heals_it(game):
    sheep, hen = spawn(game, "sheep", (0.5, 64, -6)), spawn(game, "hen", (5, 64, -6))
    app_of(game).on(Died, lambda world, died: setattr(world.get(hen, Health), "points", 4))
    for entity in (sheep, hen):
        game.world.emit(Damage(entity, 99))
    assert {"raw_meat", "white_wool"} <= {item.stack.item for _, (item,) in game.world.query(DroppedItem)}
    simulate(game, 0.5)
    assert abs((game.world.get(sheep, Transform).rotation * Vec3(0, 1, 0)).y) < 0.1
    simulate(game, 0.5)
    assert not game.world.alive(sheep) and game.world.alive(hen)


def test_one_that_was_saved_as_it_fell_goes_and_drops_nothing_more(new_game, tmp_path):
    game = new_game(world=tmp_path / "a.world")
    game.world.emit(Damage(spawn(game, "hen", (0.5, 64, -8)), 99))
    game.close()
    game = new_game(world=tmp_path / "a.world")
    simulate(game, 2)
    assert game.world.query(Creature) == [] and len(game.world.query(DroppedItem)) == 1
