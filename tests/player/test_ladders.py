"""Climbing ladders, hatches and a plugin's vines."""

import pytest
from characters import character
from support import hold

from ecsworld import Blocks, Vec3
from ecsworld.bodies.events import Footfall
from ecsworld.components import Animation, Body, Intent, Player, Transform
from ecsworld.components.player import Avatar

WAYS = {"south": (0, -1), "north": (0, 1), "east": (-1, 0), "west": (1, 0)}
"""From a ladder that faces this way to its wall."""


def tower(game, block="ladder[facing=south]"):
    """Its top is at y = 70, and the ladder is two blocks north of the player."""
    game.voxels.fill((-3, 64, -12), (3, 69, -3), "stone")
    game.voxels.fill((0, 64, -2), (0, 69, -2), block)


@pytest.mark.parametrize("yaw", [0, 25])
def test_walking_into_a_ladder_climbs_it_and_ends_on_the_floor_above(game, yaw):
    tower(game)
    game.teleport((0.85, 64, -0.8))
    game.world.get(game.player, Player).yaw = yaw
    game.press("w")
    heights = [game.tick() or game.position.y for _ in range(165)]
    assert game.position.y == 70 and game.position.z < -3
    assert heights[100] - heights[40] == pytest.approx(3) and max(heights) < 70.3


def test_jump_climbs_sneak_holds_and_no_key_lets_down_slowly(game):
    tower(game)
    game.teleport((0.5, 64, -1.5))
    hold(game, "space", ticks=80)
    game.press("shift")
    game.tick(2)
    held = game.position
    game.tick(60)
    assert game.position == held and held.y == pytest.approx(68, abs=0.1)
    game.release("shift")
    game.tick(60)
    assert game.position.y == pytest.approx(held.y - 2.5)
    game.tick(60)
    assert game.position.y == 64 and game.world.get(game.player, Body).on_ground


def test_a_ladder_breaks_a_long_fall(new_game):
    landings = []

    def setup(app):
        app.on(Footfall, lambda world, footfall: landings.append(footfall))

    tower(game := new_game(plugins=[setup]))
    game.teleport((0.5, 150, -1.5))
    game.tick(330)
    assert game.position.y == 64 and not landings


def test_one_walks_past_a_ladder_and_away_from_it(game):
    tower(game)
    game.teleport((-2, 64, -1.5))
    game.press("d")
    assert {game.tick() or game.position.y for _ in range(60)} == {64} and game.position.x > 2
    game.release("d")
    game.teleport((0.5, 68, -1.5))
    hold(game, "s", ticks=60)
    assert game.position.y == 64 and game.position.z > 0


@pytest.mark.parametrize("hatch", ["in the floor", "on the floor"])
@pytest.mark.parametrize("facing", WAYS)
def test_a_scripted_player_climbs_through_a_hatch_wherever_its_trapdoor_hangs(game, facing, hatch):
    (dx, dz), climbers, hatch_y = WAYS[facing], [], 68 + (hatch == "on the floor")
    game.voxels.fill((-14, 68, -14), (14, 68, 14), "oak_planks")
    for n, hinge in enumerate(WAYS):
        x = z = 3 * n - 5
        game.voxels.fill((x + dx, 64, z + dz), (x + dx, 67, z + dz), "stone")
        game.voxels.fill((x, 64, z), (x, hatch_y - 1, z), f"ladder[facing={facing}]")
        half = "top" if hatch == "in the floor" else "bottom"
        game.voxels.set((x, hatch_y, z), f"oak_trapdoor[facing={hinge},half={half},open=true]")
        start = Vec3(x + 0.5 - dx + 0.4 * dz, 64, z + 0.5 - dz - 0.4 * dx)
        game.world.spawn(transform := Transform(start), Intent((dx, 0, dz)))
        climbers.append((start, transform))
    game.tick(190)
    for start, transform in climbers:
        gone = transform.position - start
        assert gone.y == 5 and gone.x * dx + gone.z * dz > 3


def test_a_closed_trapdoor_stops_a_climb(game):
    tower(game)
    game.voxels.set((0, 69, -2), "oak_trapdoor[half=top]")
    hold(game, "w", ticks=150)
    assert game.position.y == pytest.approx(69 + 13 / 16 - 1.8)


def test_a_ladder_leads_out_of_water(game):
    game.voxels.fill((-1, 58, -2), (1, 61, 1), "water")
    game.voxels.fill((-1, 62, -2), (1, 63, 1), "air")
    game.voxels.fill((0, 62, -2), (0, 63, -2), "ladder[facing=south]")
    game.teleport((0.5, 60.6, -0.5))
    hold(game, "w", ticks=150)
    assert game.position.y == 64


@pytest.mark.parametrize("key", ["w", "space"])
@pytest.mark.parametrize("keys", [{"shape": "cube"}, {"boxes": [{"from": (0, 0, 0), "to": (16, 16, 1)}]}])
def test_a_plugins_vine_is_climbed_though_it_is_not_solid(new_game, keys, key):
    def setup(app):
        app.resource(Blocks).add("creeper", "oak_leaves", solid=False, climbable=True, draw="cutout", **keys)

    tower(game := new_game(plugins=[setup]), "creeper")
    game.teleport((0.5, 64, -1.5))
    game.press(key)
    assert max(game.tick() or game.position.y for _ in range(150)) >= 70


def test_an_avatar_does_not_fall_or_jump_on_a_ladder(game, tmp_path):
    tower(game)
    game.world.add(game.player, Avatar(character(tmp_path)))
    game.settle()
    game.teleport((0.5, 64, -1.5))
    clips = []
    for keys in (("w",), ("shift",), ()):
        hold(game, *keys, ticks=30)
        clips.append(game.world.get(game.player, Animation).clip)
    assert clips == ["Walk", "Idle", "Walk"]
