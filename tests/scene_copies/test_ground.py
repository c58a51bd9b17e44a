"""Copies stand on the game's ground, where that is not as the scene leaves it."""

from copied_scenes import coins, repeat, table
from live_scenes import prop

from ecsworld.components import Name, Transform
from ecsworld.voxel.terrain.ground_sampler import GroundSampler

HOUSE = prop("house", position=[4, 66, -6], level_ground="true", scale=8, **{"components.Coin": "{}"})


def row(count):
    return table("entities", name='"mark"', position=[3, -6], repeat=repeat((count, 1, 1), (1, 0, 0)))


def heights(game):
    game.settle()
    return [it.position.y for _, (name, it) in game.world.query(Name, Transform) if name.value == "mark"]


def test_they_stay_on_a_pad_that_the_game_has_moved_when_their_table_is_edited(live):
    game = live.open(HOUSE + row(2), plugins=[coins])
    assert heights(game) == [66, 66]
    game.world.get(live.find("house"), Transform).position.x = 200
    game.tick(3)
    assert heights(game) == [64, 64]
    live.save(HOUSE + row(3))
    assert heights(game) == [64, 64, 64]


def test_they_do_not_start_on_the_pad_of_a_prop_that_the_game_has_despawned(live):
    options = {"plugins": [coins], "world": live.folder / "a.world"}
    live.open(HOUSE + row(2), **options).world.despawn(live.find("house"))
    live.game.close()
    assert heights(live.open(None, **options)) == [64, 64]


def test_land_that_an_edit_reshapes_is_read_only_for_the_plan(live, monkeypatch):
    floor = table("blocks", **{"from": [0, 70, -9], "to": [9, 70, -4], "block": '"stone"'})
    game, read, pillars = live.open(floor + row(2)), set(), GroundSampler.pillars

    def noted(sampler, x, z):
        read.update([sampler._landscape] * len(x))
        return pillars(sampler, x, z)

    monkeypatch.setattr(GroundSampler, "pillars", noted)
    live.save(floor.replace("70", "72") + row(2))
    assert heights(game) == [73, 73] and len(read) == 1
