"""Agents among fences, gates, doors, furniture and ladders."""

import numpy as np
import pytest
from navigation_fixtures import Walker, ring

from ecsworld import Navigation
from ecsworld.components import Player, Prop, Transform, Wander

WAYS = {"south": (0, -1), "north": (0, 1), "east": (-1, 0), "west": (1, 0)}
"""From a ladder that faces this way to its wall."""


@pytest.mark.parametrize("size", [(0.6, 1.8), (0.2, 0.3)])
@pytest.mark.parametrize("block", ["oak_fence", "stone_brick_wall"])
def test_an_agent_goes_round_a_fence(game, block, size):
    game.voxels.fill((-5, 64, -4), (5, 64, -4), block)
    walker = Walker(game, (0.5, 64, -2), (0.5, 64, -6), width=size[0], height=size[1])
    trail = walker.walk()
    assert walker.agent.state == "arrived" and trail[:, 1].max() == 64 and np.abs(trail[:, 0]).max() > 4.5


@pytest.mark.parametrize(
    ("wall", "height", "leaves"),
    [
        ("oak_fence", 1, ["oak_gate[facing=north]"]),
        ("stone", 3, ["oak_door[facing=north,hinge=left]"]),
        ("stone", 3, ["oak_door[facing=south,hinge=left]"]),
        ("glass_pane", 3, ["oak_door[facing=north,hinge=left]", "oak_door[facing=north,hinge=right]"]),
    ],
)
def test_a_way_is_found_and_lost_as_a_door_opens_and_closes(game, wall, height, leaves):
    def swing(is_open):
        for x in range(len(leaves)):
            game.voxels.set_properties((x, 64, -4), open=is_open)
        game.tick(30)

    ring(game, (-4, -10), (4, -4), wall, height)
    for x, leaf in enumerate(leaves):
        game.voxels.set((x, 64, -4), leaf)
    walker = Walker(game, (3.5, 64, -1), (-2.5, 64, -7.5))
    walker.walk()
    assert walker.agent.state == "blocked"
    swing(True)
    assert len(walker.walk()) < 240 and walker.agent.state == "arrived"
    walker.agent.target = (3.5, 64, -1)
    game.tick(5)
    swing(False)
    assert walker.agent.state == "blocked" and walker.feet.z < -4


def test_sheep_stay_in_a_fenced_garden(game):
    ring(game, (2, 2), (8, 8), "oak_fence", 1)
    game.voxels.set((5, 64, 2), "oak_gate[facing=north]")
    places = [Transform((x + 0.5, 64, z + 0.5)) for x in (4, 6) for z in (4, 6)]
    for place in places:
        game.world.spawn(place, Prop("ecsworld:sheep"), Wander(radius=9, speed=3))
    game.settle()
    seen = np.array([game.tick(10) or [tuple(place.position) for place in places] for _ in range(180)])
    assert seen[..., ::2].min() > 2.6 and seen[..., ::2].max() < 8.4 and seen[..., 1].max() == 64
    assert np.ptp(seen[..., 0], axis=0).min() > 0.5


@pytest.mark.parametrize(
    "block", ["red_carpet", "oak_slab[half=double]", "oak_stairs[shape=outer_left]", "bed", "lantern", "oak_trapdoor"]
)
def test_an_agent_gets_past_furniture_in_a_corridor(game, block):
    ring(game, (-1, -10), (1, -2), height=4)
    game.voxels.set((0, 64, -6), block)
    walker = Walker(game, (0.5, 64, -2.5), (0.5, 64, -8.5), stop_distance=0.2)
    assert len(walker.walk()) < 200 and walker.agent.state == "arrived"


def loft(game, facing="south", hatch=None, top=70):
    """A floor that only a ladder at x = 0, z = -5 leads to."""
    dx, dz = WAYS[facing]
    game.voxels.fill((-4, top - 1, -9), (4, top - 1, -1), "oak_planks")
    game.voxels.fill((dx, 64, dz - 5), (dx, top - 2, dz - 5), "stone")
    game.voxels.fill((0, 64, -5), (0, top - 1, -5), f"ladder[facing={facing}]")
    if hatch is not None:
        game.voxels.set((0, top - ("half=top" in hatch), -5), f"oak_trapdoor[{hatch}]")


@pytest.mark.parametrize(
    "hatch", [None, *(f"facing={facing},half={half},open=true" for facing in WAYS for half in ("top", "bottom"))]
)
@pytest.mark.parametrize("facing", ["south", "east"])
def test_an_agent_climbs_a_ladder_and_comes_down_it(game, facing, hatch):
    loft(game, facing, hatch)
    walker = Walker(game, (3.5, 64, -2.5), None)
    for target in ((-2.5, 70, -7.5), (3.5, 64, -2.5)):
        walker.agent.target = target
        trail = walker.walk()
        assert walker.agent.state == "arrived" and walker.feet.y == target[1] and len(trail) < 360
        assert np.abs(np.diff(trail[:, 1])).max() < 0.16


@pytest.mark.parametrize("options", [{"speed": 0.8}, {"speed": 9}, {"width": 0.3, "height": 0.5}, {"width": 0.8}])
def test_agents_of_other_speeds_and_sizes_climb(game, options):
    loft(game, top=76)
    walker = Walker(game, (3.5, 64, -2.5), None, **options)
    for target in ((-2.5, 76, -7.5), (3.5, 64, -2.5)):
        walker.agent.target = target
        walker.walk()
        assert walker.agent.state == "arrived" and walker.feet.y == target[1]


@pytest.mark.parametrize("below", ["air", "oak_slab", "red_carpet"])
def test_an_agent_jumps_to_a_ladder_that_starts_above_the_ground(game, below):
    loft(game)
    game.voxels.set((0, 64, -5), below)
    walker = Walker(game, (0.5, 64, -2.5), (-2.5, 70, -7.5))
    assert len(walker.walk()) < 300 and walker.agent.state == "arrived"


def test_an_agent_steps_off_halfway_through_a_low_doorway(game):
    game.voxels.fill((-1, 64, -6), (6, 75, -4), "stone")
    game.voxels.fill((0, 64, -5), (0, 74, -5), "ladder[facing=south]")
    for y in (64, 68, 72):
        game.voxels.fill((1, y, -5), (5, y + 1, -5), "air")
    walker = Walker(game, (4.5, 64, -4.5), None)
    for y in (72, 68, 64, 68):
        walker.agent.target = (4.5, y, -4.5)
        assert len(walker.walk()) < 360 and walker.agent.state == "arrived" and walker.feet.y == y


def test_a_crowd_shares_a_ladder_both_ways(game):
    loft(game)
    ups = [Walker(game, (x, 64, -2.5), (-1.5, 70, -7.5), stop_distance=2) for x in range(-3, 4)]
    downs = [Walker(game, (x, 70, -2.5), (2.5, 64, -7.5), stop_distance=2) for x in range(-2, 3)]
    game.tick(900)
    assert [walker.feet.y for walker in ups + downs] == [70] * 7 + [64] * 5


def test_an_agent_follows_a_player_onto_a_ladder_and_comes_down_when_it_has_no_target(game):
    loft(game, top=76)
    game.world.get(game.player, Player).flying = True
    game.teleport((0.5, 71.3, -4.5))
    walker = Walker(game, (3.5, 64, -2.5), game.player)
    walker.walk()
    game.tick(60)
    assert walker.agent.state == "arrived" and walker.feet.y > 70
    walker.agent.target = None
    game.tick(200)
    assert walker.feet.y == 64


def test_a_hatch_that_closes_ends_the_way_up_and_the_agent_comes_down(game):
    loft(game, hatch="half=top,open=true")
    navigation, ends = game.world.resource(Navigation), ((0.5, 64, -3.5), (-2.5, 70, -7.5))
    assert navigation.path(*ends) is not None
    walker = Walker(game, *ends)
    walker.walk(1)
    assert walker.feet.y > 65
    game.voxels.set_properties((0, 69, -5), open=False)
    game.tick(150)
    assert navigation.path(*ends) is None and walker.agent.state == "blocked" and walker.feet.y == 64
