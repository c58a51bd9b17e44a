"""Dropped items: how they move, merge and are picked up, and that none is lost."""

from collections import Counter
from random import Random

import pytest
from block_steps import app_of
from manual import saved, snippet

from ecsworld import Damage, Drops, EcsworldError, Entered, Items, PickedUp, Stack, Tool, Vec3
from ecsworld.bodies.events import Footfall, Splash
from ecsworld.collision.bodies import Bodies
from ecsworld.components import (
    Body,
    DroppedItem,
    Health,
    Holding,
    Inventory,
    Loot,
    NavAgent,
    Player,
    Prop,
    Transform,
    Zone,
)

STILL = (0, 0, 0)


def drop(game, *args, **how):
    return game.world.resource(Drops).drop(*args, **how)


def lying(game):
    return sorted((it.stack.item, it.stack.count) for _, (it,) in game.world.query(DroppedItem))


def place(game, entity):
    return game.world.get(entity, Transform).position


def bag(game):
    return game.world.get(game.player, Inventory)


def is_asleep(game, entity):
    bodies = game.world.resource(Bodies)
    return bodies.asleep[bodies.table.row_of[entity]]


def record(game, *kinds):
    seen = []
    for kind in kinds:
        app_of(game).on(kind, seen.append)
    return seen


def test_it_is_split_into_stacks_which_fall_and_sleep_unheard_and_in_no_zone(game):
    seen = record(game, Footfall, Splash, Entered)
    game.world.spawn(Transform((8, 65, 8)), Zone((8, 8, 8)))
    entities = drop(game, "stone", (8.5, 70, 8.5), 130, velocity=(2, 0, 0))
    game.tick(100)
    assert lying(game) == [("stone", 2), ("stone", 64), ("stone", 64)] and not seen
    assert all(place(game, it).y == 64 and 9.5 < place(game, it).x < 11 and is_asleep(game, it) for it in entities)


@pytest.mark.parametrize("bad", [{"item": "stnoe"}, {"count": -1}, {"delay": -1}, {"velocity": 3}, {"count": 10**6}])
def test_bad_input_drops_nothing(game, bad):
    with pytest.raises(EcsworldError):
        drop(game, **{"item": "stone", "position": (8, 65, 8)} | bad)
    assert lying(game) == []


def test_like_ones_merge_but_not_through_a_pane_nor_past_a_stack(game):
    game.voxels.fill((10, 64, 7), (10, 64, 9), "glass_pane")
    for item, x, count in (("stone", 5, 40), ("stone", 5.4, 40), ("dirt", 5.2, 1), ("dirt", 5.3, 2)):
        drop(game, item, (x, 64.3, 8.5), count, velocity=STILL)
    for x in (10.25, 10.75):
        drop(game, "sand", (x, 64.3, 8.5), velocity=STILL)
    game.tick(40)
    assert lying(game) == [("dirt", 3), ("sand", 1), ("sand", 1), ("stone", 16), ("stone", 64)]
    assert all(is_asleep(game, it) for it, _ in game.world.query(DroppedItem))


def test_it_floats_and_follows_the_water_up_and_down(game):
    game.voxels.fill((6, 64, 6), (8, 68, 8), "stone")
    game.voxels.fill((7, 64, 7), (7, 68, 7), "air")
    game.voxels.fill((7, 64, 7), (7, 65, 7), "water")
    (entity,) = drop(game, "stone", (7.5, 64.3, 7.5), velocity=STILL)
    for y, block, low, high in ((65, "water", 65.6, 66), (66, "water", 66.6, 67), (66, "air", 65.6, 66)):
        game.voxels.set((7, y, 7), block)
        game.tick(130)
        assert low < place(game, entity).y < high and is_asleep(game, entity)
    game.voxels.fill((7, 66, 7), (7, 67, 7), "water")
    game.voxels.set((7, 67, 7), "stone")
    game.tick(130)
    assert 66.6 < place(game, entity).y <= 66.75 and is_asleep(game, entity)


def test_a_player_takes_what_fits_after_the_delay(game):
    seen = record(game, PickedUp)
    bag(game).slots[:] = [Stack("dirt", 64)] * 35 + [Stack("stone", 60)]
    feet = place(game, game.player)
    drop(game, "stone", feet + Vec3(1.6, 0.3, 0), 10, velocity=STILL, delay=0.5)
    (far,) = drop(game, "stone", feet + Vec3(-2.5, 0.3, 0), 1, velocity=STILL)
    game.tick(28)
    assert not seen
    game.tick(40)
    assert seen == [PickedUp(Stack("stone", 4), game.player)] and lying(game) == [("stone", 1), ("stone", 6)]
    bag(game).take("dirt", 64)
    game.tick(40)
    assert bag(game).count("stone") == 70 and [it for it, _ in game.world.query(DroppedItem)] == [far]


def test_it_comes_out_of_a_hole_but_not_through_a_wall_nor_to_the_dead(game):
    game.world.get(game.player, Transform).position = (0.5, 64, 0.5)
    game.voxels.fill((1, 64, -2), (1, 66, 2), "glass")
    game.voxels.set((-2, 63, 0), "air")
    drop(game, "stone", (2.2, 64.2, 0.5), velocity=STILL)
    drop(game, "dirt", (-1.2, 63.2, 0.5), velocity=STILL)
    game.world.add(game.player, health := Health(0, 20))
    game.tick(40)
    assert len(lying(game)) == 2
    health.points = 1
    game.tick(40)
    assert lying(game) == [("stone", 1)] and bag(game).count("dirt") == 1


def test_two_players_share_one_stack_without_doubling_it(game):
    bags = [Inventory(1, slots=[Stack("stone", 60)]) for _ in range(2)]
    for x, inventory in zip((7, 9), bags, strict=True):
        game.world.spawn(Transform((x, 64, 8)), Player(), Body(), inventory)
    drop(game, "stone", (8, 64.3, 8), 6, velocity=STILL)
    game.tick(70)
    assert sorted(it.count("stone") for it in bags) == [62, 64] and lying(game) == []


def test_one_that_is_built_over_or_dropped_in_a_block_comes_out(game):
    entities = drop(game, "stone", (8.5, 64.2, 8.5), velocity=STILL) + drop(game, "dirt", (4.5, 63.5, 8.5))
    game.tick(30)
    game.voxels.fill((7, 64, 7), (9, 64, 9), "stone")
    game.tick(30)
    assert [place(game, it).y for it in entities] == [65, 64]


def test_one_that_falls_out_of_the_world_comes_back_beside_its_shaft(game):
    game.voxels.fill((8, 0, 8), (8, 63, 8), "air")
    (entity,) = drop(game, "stone", (8.5, -126, 8.5), velocity=(0, -30, 0))
    game.tick(20)
    assert tuple(place(game, entity)) == (9.5, 64, 8.5)


def test_in_the_void_it_waits_at_the_start(new_game):
    game = new_game(terrain="void")
    start = tuple(place(game, game.player))
    drop(game, "stone", (8.5, -126, 8.5), velocity=(0, -30, 0))
    game.tick(40)
    assert bag(game).count("stone") == 1 and tuple(place(game, game.player)) == start


def test_a_creature_walks_through_one_and_leaves_it_asleep(game):
    agent = NavAgent()
    sheep = game.world.spawn(Transform((5.5, 64, 8.5)), Prop("ecsworld:sheep"), agent)
    game.settle()
    (entity,) = drop(game, "stone", (5.5, 66, 8.5), velocity=STILL)
    game.tick(40)
    agent.target = Vec3(9.5, 64, 8.5)
    for _ in range(30):
        game.tick()
        assert is_asleep(game, entity) and tuple(place(game, entity)) == (5.5, 64, 8.5)
    assert place(game, sheep).x > 5.8


def test_one_that_was_built_over_in_unloaded_land_comes_out_when_that_loads(game):
    (entity,) = drop(game, "stone", (200.5, 64.125, 8.5), velocity=STILL)
    game.tick(20)
    game.voxels.fill((199, 64, 7), (201, 64, 9), "stone")
    game.teleport((195, 64, 8))
    game.settle()
    game.tick(40)
    assert place(game, entity).y == 65


def test_loot_is_dropped_on_death(game):
    sheep = game.world.spawn(Transform((8, 64, 8)), Health(1), Loot({"stone": 3}))
    game.world.emit(Damage(sheep, 5))
    assert lying(game) == [("stone", 3)]


def test_the_guides_plugin_digs_slowly_and_drops_the_block(new_game, tmp_path):
    game = new_game(plugins=[saved(tmp_path / "slow.py", snippet("drops.md", "slow_down"))])
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 64, -0.5))
    game.press("mouse_left")
    game.tick(28)
    assert game.voxels.get((0, 63, -1)) == "grass"
    game.tick(5)
    game.release("mouse_left")
    game.tick(30)
    assert bag(game).count("grass") == 1 and game.world.get(game.player, Holding).item == "grass"


def test_a_scene_gives_one_that_is_picked_up_only_once(new_game, tmp_path):
    scene = tmp_path / "scene.toml"
    scene.write_text(
        '[world]\nterrain = "flat"\n[[entities]]\nposition = [8, 66, 8]\n'
        'components.DroppedItem = { stack = { item = "stone", count = 3 } }\n'
    )
    game = new_game(scene=scene, world=tmp_path / "a.world")
    game.tick(40)
    ((entity, _),) = game.world.query(DroppedItem, Body)
    assert lying(game) == [("stone", 3)] and place(game, entity).y == 64
    game.teleport((7, 64, 8))
    game.tick(20)
    game.close()
    game = new_game(scene=scene, world=tmp_path / "a.world")
    assert lying(game) == [] and bag(game).count("stone") == 3


def test_it_waits_as_it_is_while_its_plugin_is_missing(new_game, tmp_path):
    def mine(app):
        app.resource(Items).add("drill", "red", tool=Tool())

    def opened(with_plugin):
        return new_game(world=tmp_path / "a.world", plugins=[mine] * with_plugin)

    game = opened(True)
    drop(game, Stack("drill", wear=7), place(game, game.player) + Vec3(0, 1, 0), delay=0.2)
    game.close()
    game = opened(False)
    game.tick(50)
    assert lying(game) == [("mine:drill", 1)]
    game.close()
    game = opened(True)
    game.tick(50)
    assert bag(game).slots[0] == Stack("mine:drill", wear=7) and lying(game) == []


def test_no_item_is_lost_or_doubled(new_game, tmp_path):
    random, given = Random(1), Counter()
    for _ in range(3):
        game = new_game(world=tmp_path / "a.world")
        for _ in range(14):
            item, count = random.choice(["stone", "dirt", "torch"]), random.randint(1, 150)
            drop(game, item, (random.uniform(-3, 3), random.uniform(63, 66), random.uniform(-3, 3)), count)
            given[item] += count
            cell = random.randint(-3, 3), random.randint(63, 65), random.randint(-3, 3)
            game.voxels.set(cell, random.choice(["air", "stone", "water"]))
            game.tick(random.randint(1, 6))
            found = Counter({item: bag(game).count(item) for item in given})
            for item, count in lying(game):
                found[item] += count
            assert found == given
        assert any(bag(game).slots)
        game.close()


def test_nothing_merges_with_one_that_a_scene_or_a_setup_gave(new_game, tmp_path):
    given = '[[entities]]\nposition = [8, 64, 8]\ncomponents.DroppedItem = { stack = { item = "sand" } }\n'
    (scene := tmp_path / "scene.toml").write_text(given + given + "repeat = { count = [2, 1, 1], step = [0.1, 0, 0] }")
    game = new_game(scene=scene, plugins=[lambda app: app.resource(Drops).drop("sand", (8, 64.3, 8), velocity=STILL)])
    for _ in range(2):
        drop(game, "sand", (8, 64.3, 8), 5, velocity=STILL)
    game.tick(40)
    assert lying(game) == [("sand", 1)] * 4 + [("sand", 10)]
