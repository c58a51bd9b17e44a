"""Walking among doors, gates, trapdoors and the other building shapes, and having them close on a body."""

import math
from itertools import product

import pytest
from support import hold

from ecsworld import Vec3
from ecsworld.blocks.solids import Solids
from ecsworld.components import Body, Transform
from ecsworld.physics.depenetration import push_out_of_boxes
from ecsworld.physics.sweep import overlaps, standing_box

COMPASS = "north", "east", "south", "west"


def is_free(game, feet, body):
    box = standing_box(feet, body.width, body.height)
    return not any(overlaps(box, other) for other in game.world.resource(Solids).boxes(box))


@pytest.mark.parametrize(("facing", "hinge"), list(product(["north", "south"], ["left", "right"])))
def test_a_player_passes_a_door_only_while_it_is_open(game, facing, hinge):
    game.voxels.fill((-3, 64, -2), (3, 66, -2), "stone")
    game.voxels.set((0, 64, -2), f"oak_door[facing={facing},hinge={hinge}]")
    hold(game, "w", "space", ticks=60)
    assert game.position.z > -1.6
    game.voxels.set_properties((0, 64, -2), open=True)
    hold(game, "w", ticks=60)
    assert game.position.z < -3


@pytest.mark.parametrize("block", ["oak_door", "oak_gate", "oak_trapdoor"])
@pytest.mark.parametrize("size", [(0.6, 1.8), (0.3, 0.4)])
def test_what_swings_onto_a_body_moves_it_the_short_way(game, block, size):
    game.voxels.fill((3, 64, 0), (5, 66, 0), "stone")
    game.voxels.fill((4, 64, 0), (4, 65, 0), "air")
    body, moves = Body(width=size[0], height=size[1]), []
    game.world.spawn(transform := Transform(), body)
    for facing, was_open, z in product(COMPASS[::2], ("true", "false"), (-0.1, 0.1, 0.35, 0.5, 0.65, 0.9, 1.1)):
        game.voxels.set((4, 64, 0), f"{block}[facing={facing},open={was_open}]")
        for x in (4 + size[0] / 2, 4.5, 5 - size[0] / 2):
            game.voxels.set_properties((4, 64, 0), open=was_open)
            transform.position = start = game.world.resource(Solids).free_place(Vec3(x, 64, z), *size)
            game.tick()
            game.voxels.set_properties((4, 64, 0), open=was_open == "false")
            game.tick()
            assert is_free(game, transform.position, body) and transform.position.y < 64.2
            moves.append(math.dist(start, transform.position))
    assert 0 < max(moves) < 0.45


@pytest.mark.parametrize(("feet", "end"), [(68.3, 68.0125), (68.8, 68.0125), (69.2, 70), (69.9, 70)])
def test_a_hatch_that_closes_on_a_climber_leaves_them_on_the_nearer_side(game, feet, end):
    game.voxels.fill((-1, 64, -1), (1, 69, 1), "stone")
    game.voxels.fill((0, 64, 0), (0, 68, 0), "ladder[facing=south]")
    game.voxels.set((0, 69, 0), "oak_trapdoor[facing=south,half=top,open=true]")
    game.press("shift")
    game.teleport((0.5, feet, 0.5))
    game.tick()
    game.voxels.set_properties((0, 69, 0), open=False)
    game.tick()
    assert tuple(game.position) == pytest.approx((0.5, end, 0.5))


def test_room_beyond_a_thin_wall_is_not_taken_while_there_is_a_way_out():
    floor, pane, crate = (-9, -1, -9, 9, 0, 9), (-0.3, 0, -9, -0.2, 9, 9), (-0.2, 0, -9, 1.5, 9, 9)
    end = push_out_of_boxes(lambda region: [floor, pane, crate], Vec3(0.15, 0, 0), 0.6, 1.8)
    assert tuple(end) == pytest.approx((1.8, 0, 0))


@pytest.mark.parametrize(
    ("block", "top"),
    [
        ("red_carpet", 1 / 16),
        ("oak_trapdoor", 3 / 16),
        ("oak_slab", 0.5),
        ("oak_stairs[facing=north,shape=outer_left]", 1),
        ("oak_slab[half=double]", None),
        ("glass_pane", None),
        ("lantern", 11 / 16),
    ],
)
def test_a_walk_steps_onto_low_shapes_and_stops_at_high_ones(game, block, top):
    game.voxels.set((0, 64, -2), block)
    game.press("w")
    highest = max(game.tick() or game.position.y for _ in range(70))
    assert (highest - 64, game.position.z < -3) == ((0, False) if top is None else (top, True))


def test_a_walk_goes_over_a_bed(game):
    game.voxels.set((0, 64, -2), "bed[facing=north]")
    hold(game, "w", ticks=90)
    assert game.position.z < -4
