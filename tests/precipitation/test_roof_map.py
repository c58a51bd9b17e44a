"""Where rain stops, and how it sounds."""

import math

import pytest
from buildings import joined

from ecsworld import Commands, Sounds, Terrains, Weather
from ecsworld.components import Body, Player, Prop, Transform
from ecsworld.maths import from_degrees
from ecsworld.precipitation.block_tops import TEXELS
from ecsworld.precipitation.roof_map import FALLING, FALLS, GLOW, ROOF, SURFACE, RoofMap

SLAB = (-2, 0, -2), (2, 0.25, 2)


@pytest.fixture
def wet(game):
    game.world.resource(Commands).run("/weather rain")
    game.settle()
    return game


def at(game, x, z, channel=ROOF):
    texels = game.world.resource(RoofMap).texels
    return texels[math.floor(z * TEXELS) % len(texels), math.floor(x * TEXELS) % len(texels), channel]


def test_every_kind_of_block_but_a_plant_stops_it(wet):
    tops = {"glass": 71, "oak_leaves": 71, "oak_slab": 70.5, "oak_slab[half=top]": 71, "poppy": 64, "air": 64}
    for x, block in enumerate(tops):
        wet.voxels.set((-2 * x, 70, 3), block)
    wet.voxels.set((3, 70, -3), "oak_stairs[facing=north]")
    wet.voxels.set((5, 64, -3), "oak_fence")
    wet.voxels.set((7, 63, -3), "water")
    wet.settle()
    assert {block: at(wet, 0.5 - 2 * x, 3.5) for x, block in enumerate(tops)} == tops
    assert {at(wet, 3.5, -2.9), at(wet, 3.5, -2.1)} == {70.5, 71}
    assert (at(wet, 5.5, -2.5), at(wet, 5.1, -2.9)) == (65, 64)
    assert 63.7 < at(wet, 7.5, -2.5) <= 64


def test_an_edit_writes_only_its_own_tile_and_nothing_else_writes_any(wet):
    roofs = wet.world.resource(RoofMap)
    roofs.changed.clear()
    wet.tick(20)
    assert not roofs.changed
    wet.voxels.set((8, 70, 8), "stone")
    wet.tick()
    assert roofs.changed == {(0, 0)} and at(wet, 8.5, 8.5) == 71
    wet.voxels.set((8, 70, 8), "air")
    wet.tick()
    assert at(wet, 8.5, 8.5) == 64


def test_clear_weather_makes_no_map(game, monkeypatch):
    monkeypatch.delattr(RoofMap, "update")
    game.tick(2)
    game.world.resource(Weather).strength = 1
    with pytest.raises(AttributeError, match="update"):
        game.tick()


def test_a_sloping_prop_is_traced_across_chunks_and_followed(wet):
    roof = wet.world.spawn(Transform((0, 70, 0), from_degrees(0, 0, 45)), Prop(joined([((-3, 0, -2), (3, 0, 2))])))
    wet.settle()
    for x, z in ((-1.875, -1.875), (0.125, 0.125), (1.375, -0.125)):
        assert at(wet, x, z, SURFACE) == pytest.approx(70 + x) and at(wet, x, z) == pytest.approx(70.25 + x)
    assert at(wet, 0, 2.4) == at(wet, 2.6, 0) == 64
    wet.world.get(roof, Transform).position = (8, 70, 8)
    wet.tick(17)
    assert at(wet, 0, 0) == 64 and at(wet, 8.125, 8, SURFACE) == pytest.approx(70.125)
    wet.world.despawn(roof)
    wet.settle()
    assert at(wet, 8, 8) == 64


def test_a_body_is_no_roof(wet):
    wet.world.spawn(Transform((8, 70, 8)), Prop(joined([SLAB])), Body())
    wet.world.spawn(Transform((-8, 70, 8)), Prop(joined([SLAB])))
    wet.settle()
    assert (at(wet, 8, 8), at(wet, -8, 8)) == (64, 70.25)


@pytest.mark.draws
def test_a_torch_lights_the_drops_near_it(wet):
    wet.voxels.set((2, 64, 2), "torch")
    wet.settle()
    assert at(wet, 3.5, 2.5, GLOW) > at(wet, 8.5, 2.5, GLOW) > at(wet, 15.5, 15.5, GLOW) == 0


def test_the_map_follows_the_eye_into_each_biome(new_game):
    game = new_game(terrain="default", seed=267)
    game.world.resource(Commands).run("/weather rain")
    places = {"plains": (2, 2, "rain"), "snow": (-38, -158, "snow"), "desert": (-198, 122, "")}
    for biome, (x, z, falling) in places.items():
        game.teleport((x, 150, z))
        game.settle()
        assert game.world.resource(Terrains).biome(x, z) == biome and at(game, x, z, FALLS) == FALLING[falling]


def test_the_sound_is_quieter_under_glass_and_silent_deep_down(wet):
    def heard():
        wet.settle()
        wet.tick(50)
        playing = [it for it in wet.world.resource(Sounds).played if it.name == "rain" and not it.stopped]
        assert all(sound.loop for sound in playing)
        return [sound.volume for sound in playing]

    wet.world.get(wet.player, Player).flying = True
    assert heard() == [1]
    wet.voxels.fill((-3, 68, -3), (3, 68, 3), "glass")
    assert heard() == [pytest.approx(0.35)]
    wet.voxels.fill((0, 30, 0), (0, 32, 0), "air")
    wet.teleport((0.5, 30, 0.5))
    assert heard() == []
    wet.teleport((8, 64, 8))
    assert heard() == [1]
    wet.world.resource(Commands).run("/weather snow")
    assert heard() == []
