"""The built-in animals and monsters, on the default terrain."""

import math

from creature_steps import places, simulate, spawn_for
from manual import saved, snippet, text_of

from ecsworld import Blocks, Creatures, Daytime, Items, Props, Sounds, Terrains
from ecsworld.components import Creature, Health, Hunter, Loot, Transform
from ecsworld.components.animals import Stroll


def test_a_new_world_has_animals_of_its_biomes_ahead_and_monsters_only_on_a_survival_night(new_game):
    game = new_game(terrain="default", radius=2, mode="survival")
    spawn_for(game, 4)
    ways = [place - game.position for place in places(game)]
    assert sum(-way.z > abs(way.x) for way in ways) >= 3
    kinds, biome = game.world.resource(Creatures).kinds, game.world.resource(Terrains).biome
    for _, (creature, transform) in game.world.query(Creature, Transform, without=Hunter):
        assert biome(transform.position.x, transform.position.z) in kinds[creature.name].biomes
    on_the_surface = [
        row for row in game.world.query(Hunter, Transform) if game.voxels.light(row[1][1].position)[0] > 3
    ]
    assert on_the_surface == []
    game.world.resource(Daytime).hours = 23
    spawn_for(game, 10)
    assert places(game, "gloomling") and places(game, "skitter")


def test_a_scene_switches_them_off_and_flat_land_has_none(new_game, tmp_path):
    scene = saved(tmp_path / "a.toml", snippet("creatures.md", "animals = false"))
    for game in (new_game(scene=scene, terrain="default"), new_game()):
        game.world.resource(Daytime).hours = 23
        spawn_for(game, 8)
        assert places(game) == []


def test_each_has_its_model_voice_ground_loot_and_row_in_the_manual(game):
    world, creatures = game.world, game.world.resource(Creatures)
    assert len(creatures.kinds) == 10
    for name, kind in creatures.kinds.items():
        entity = creatures.spawn(name, (0, 64, -8))
        assert {"Idle", "Walk", "Run"} <= world.resource(Props).clips(entity).keys()
        assert kind.voice is None or kind.voice in world.resource(Sounds).names
        assert all(block[0] == "#" or block in world.resource(Blocks) for block in kind.on or ())
        [row] = [line for line in text_of("creatures.md").splitlines() if line.startswith(f"| `{name}` |")]
        assert f"| {world.get(entity, Health).most:g} |" in row and world.get(entity, Loot).items
        assert all(f"`{world.resource(Items)[item].name}`" in row for item in world.get(entity, Loot).items)


def test_a_penned_animal_picks_only_goals_inside_its_pen(game):
    game.voxels.fill((3, 64, 3), (7, 64, 7), "oak_fence")
    game.voxels.fill((4, 64, 4), (6, 64, 6), "air")
    hen = game.world.resource(Creatures).spawn("hen", (5.5, 64, 5.5))
    game.settle()
    goals = set()
    for _ in range(12):
        simulate(game, 0.1)
        stroll = game.world.get(hen, Stroll)
        goals.add(stroll.goal and (math.floor(stroll.goal.x), math.floor(stroll.goal.z)))
        stroll.remaining = 0
    assert len(goals - {None}) > 1 and all(4 <= part <= 6 for goal in goals - {None} for part in goal)
