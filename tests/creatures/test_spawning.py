"""Defining kinds, and where and when they spawn."""

import math
from collections import Counter

import pytest
from block_steps import app_of
from creature_steps import define, places, spawn_for
from manual import saved, snippet

from ecsworld import Commands, Creatures, Damage, Daytime, EcsworldError, GameMode, Mesh, Vec3
from ecsworld.components import (
    Body,
    ChunkLoader,
    Creature,
    Health,
    Hunter,
    Intent,
    Light,
    Parent,
    Player,
    Prop,
    Transform,
)
from ecsworld.core.workers import Workers
from ecsworld.creatures.api import MOST_WILD
from ecsworld.creatures.surroundings import Surroundings
from ecsworld.voxel.storage.store import VoxelStore


@pytest.fixture
def wide(new_game):
    """With land out to where things spawn."""
    game = new_game(radius=2)
    game.tick()
    return game


def test_a_name_and_components_are_enough_and_each_gets_its_own_copies(wide):
    spawn_for(wide, 3)
    assert places(wide) == []
    define(wide, components=[health := Health(5), Transform(scale=2)])
    spawn_for(wide, 10)
    rows = wide.world.query(Creature, Health, Transform)
    assert len(rows) == 6 and len({id(health), *(id(own) for _, (_, own, _) in rows)}) == 7
    for _, (creature, _, transform) in rows:
        assert (creature, transform.position.y, transform.scale.x) == (Creature("blob", wild=True), 64, 2)


def test_they_keep_away_and_out_of_view_and_generate_no_chunk(wide, monkeypatch):
    monkeypatch.setattr(wide.world.resource(VoxelStore).landscape, "column", None)
    define(wide, most=40)
    define(wide, "other", most=40)
    spawn_for(wide, 40)
    ways = [place - wide.position for place in places(wide)]
    assert len(ways) == 48 and min(math.hypot(*way) for way in ways) >= 16
    # Apart from the herds that open a new world, of six and the rest of a group.
    assert [way for way in ways[8:] if math.hypot(*way) < 31 and -way.z > abs(way.x)] == []


def test_a_seed_gives_the_same_creatures_each_time(new_game):
    found = []
    for seed in (1, 1, 2):
        define(game := new_game(seed=seed))
        spawn_for(game, 5)
        found.append(places(game))
    assert found[0] == found[1] != found[2] != []


def test_each_player_has_its_own_numbers_up_to_a_most_for_the_world(wide):
    for x in (300, 600):
        wide.world.spawn(Transform((x, 64, 0)), Player(), Intent(), Body(), ChunkLoader(2))
    wide.settle()
    define(wide, most=4)
    spawn_for(wide, 10)
    assert Counter(round(place.x / 300) for place in places(wide)) == {0: 4, 1: 4, 2: 4}
    define(wide, "swarm", most=MOST_WILD, group=4)
    spawn_for(wide, 55)
    assert len(places(wide)) == MOST_WILD


def test_time_mode_biome_and_condition_decide_which_kinds_come(wide):
    for when in ("day", "night", "dark"):
        define(wide, when, when=when, most=1)
    define(wide, "survivor", mode="survival", most=1)
    define(wide, "woodland", biomes="forest")
    define(wide, "never", run_if=lambda world: False)
    spawn_for(wide, 4)
    assert {creature.name for _, (creature,) in wide.world.query(Creature)} == {"day"}
    wide.world.despawn_many([entity for entity, _ in wide.world.query(Creature)])
    wide.world.resource(Daytime).hours = 23
    spawn_for(wide, 4)
    assert {creature.name for _, (creature,) in wide.world.query(Creature)} == {"night", "dark"}
    wide.world.resource(GameMode).name = "survival"
    spawn_for(wide, 4)
    assert len(places(wide, "survivor")) == 1


def test_on_takes_blocks_and_groups_and_nothing_spawns_in_water_or_on_a_laid_floor(wide):
    wide.voxels.fill((-50, 63, -50), (-1, 63, 50), "oak_planks")
    wide.voxels.fill((0, 63, 0), (50, 63, 50), "water")
    define(wide, "any")
    define(wide, "by_group", on="#planks")
    define(wide, "by_name", on=["sand", "grass"])
    spawn_for(wide, 25)
    grounds = {
        name: {wide.voxels.get(place - Vec3(0, 1, 0)) for place in places(wide, name)}
        for name in ("any", "by_group", "by_name")
    }
    assert grounds == {"any": {"grass"}, "by_group": {"oak_planks"}, "by_name": {"grass"}}


def test_a_cave_is_dark_by_day_if_the_body_fits_and_no_torch_lights_it(wide):
    wide.voxels.fill((-50, 40, -50), (50, 41, 50), "air")
    for x in range(-48, 0, 8):
        for z in range(-48, 48, 8):
            wide.voxels.set((x, 40, z), "torch")
    wide.teleport((0.5, 40, 0.5))
    define(wide, "short", when="dark", most=12)
    define(wide, "tall", [Body(height=2.5)], when="dark")
    define(wide, "high", when="dark", heights=(50, 200))
    spawn_for(wide, 40)
    assert places(wide) == places(wide, "short") and len(places(wide)) == 12
    assert all(place.y == 40 and max(wide.voxels.light(place)) <= 3 for place in places(wide))


def test_light_is_worked_out_by_a_worker_and_an_edit_meanwhile_discards_it(game):
    land, workers = game.world.resource(Surroundings), game.world.resource(Workers)
    workers.is_done = lambda job: False
    assert land.light(8, 64, 8) is None
    game.voxels.set((9, 64, 8), "torch")
    del workers.is_done
    assert land.light(8, 64, 8) == game.voxels.light((8, 64, 8))
    assert land.light(8, 64, 8)[1] > 10


def test_they_avoid_walls_and_props_and_hunters_avoid_lamps(wide):
    for x in range(-48, 0, 8):
        wide.voxels.fill((x, 64, -50), (x, 64, 50), "oak_fence")
    wide.world.spawn(Transform((25, 64, 25), scale=(50, 1, 50)), Prop(Mesh.box()))
    wide.world.spawn(Transform((20, 66, -20)), Light(range=60))
    wide.settle()
    define(wide)
    define(wide, "hunter", [Hunter(), Body()])
    spawn_for(wide, 40)
    assert len(places(wide)) == len(places(wide, "blob")) == 6
    assert all(place.x > -3 and (place.z < -3 or place.x < 0) for place in places(wide))


def test_the_dead_count_until_their_respawn_time_even_after_reopening(new_game, tmp_path):
    def opened():
        game = new_game(world=tmp_path / "a.world", radius=2)
        define(game, components=[Health(1)], most=3, respawn=15)
        spawn_for(game, 6)
        return game

    game = opened()
    assert len(places(game)) == 3
    for entity, _ in game.world.query(Creature):
        game.world.emit(Damage(entity, 1))
        game.world.despawn(entity)
    game.close()
    game = opened()
    assert places(game) == []
    spawn_for(game, 15)
    assert len(places(game)) == 3


def test_names_go_with_their_plugin_and_a_plugins_short_name_beats_a_built_in_one(game):
    creatures, run = game.world.resource(Creatures), game.world.resource(Commands).run
    app_of(game).add_plugin(lambda app: creatures.add("sheep", lambda: [Health(1)]), "farm")
    assert run("/spawn sheep") == "Spawned farm:sheep at 0.5, 64.0, -2.5."
    assert run("/spawn ecsworld:sheep 4 64 4") == "Spawned sheep at 4.0, 64.0, 4.0."
    assert game.world.resource(Commands).complete("/spawn tor") == ["/spawn tortoise"]
    app_of(game).remove_plugin("farm")
    assert "farm:sheep" not in creatures and "sheep" in creatures
    with pytest.raises(EcsworldError, match=r"no creature called 'shep'.*sheep"):
        run("/spawn shep")


def test_mistakes_are_named_and_define_nothing(game):
    mistakes = {
        "letters, digits": {"name": "a b"},
        "already exists": {"name": "sheep"},
        "components is a list": {"components": Health()},
        r"write Health\(...\)": {"components": [Health]},
        "two Health": {"components": [Health(), Health()]},
        "is not a component": {"components": ["sheep"]},
        "cannot have a Parent": {"components": [Parent(game.player)]},
        "A biome is one of.*forest": {"biomes": ["forrest"]},
        "on is a name": {"on": []},
        "when is one of": {"when": "dusk"},
        "A mode is": {"mode": "hard"},
        "group is the least and the most": {"group": (3, 1)},
        "heights is": {"heights": (0, 1e9)},
        "most is a whole number": {"most": -1},
        "weight must be": {"weight": math.nan},
        "voice is": {"voice": 3},
        "run_if": {"run_if": lambda: True},
    }
    for words, options in mistakes.items():
        with pytest.raises(EcsworldError, match=words):
            define(game, **options)
    assert "blob" not in game.world.resource(Creatures)
    define(game, components=lambda: None)
    with pytest.raises(EcsworldError, match="Creature 'blob': components is a list"):
        game.world.resource(Creatures).spawn("blob", (0, 64, 0))


def test_the_manuals_plugin(new_game, tmp_path):
    game = new_game(plugins=[saved(tmp_path / "wildlife.py", snippet("creatures.md", "golden_hen"))], radius=2)
    spawn_for(game, 6)
    assert len(places(game, "wildlife:golden_hen")) == len(places(game)) == 6
    game.world.resource(Daytime).hours = 23
    spawn_for(game, 8)
    assert len(places(game, "wildlife:red_boar")) == 2
