"""Fences, walls and closed gates, which stop bodies for half a block above their cell."""

import numpy as np
import pytest
from rigid_steps import drop, place, sleep
from support import hold

from ecsworld import Mesh, Physics, Vec3
from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.solids import Solids
from ecsworld.bodies.events import Footfall
from ecsworld.components import Body, Intent, Player, Prop, Transform
from ecsworld.player.clearance import clearance
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import HEIGHT
from ecsworld.voxel.terrain.safe_spawn import find_safe_spawn

TALL = "oak_fence", "stone_brick_wall", "oak_gate[facing=north]"


def fence(game, block="oak_fence"):
    game.voxels.fill((-12, 64, -4), (12, 64, -4), block)


@pytest.mark.parametrize("among_props", [False, True])
@pytest.mark.parametrize("block", TALL)
def test_no_run_up_gets_a_player_over_from_level_ground(game, block, among_props):
    fence(game, block)
    game.voxels.fill((-12, 64, -3), (0, 64, -3), "red_carpet")
    if among_props:
        game.world.spawn(Transform((0, 64, 0)), Prop(Mesh.plane(30)))
        game.settle()
    places = [Transform((n - 6.5, 64, -2 + 0.37 * n)) for n in range(14)]
    for n, transform in enumerate(places):
        game.world.spawn(transform, Intent((0.1 * (n % 3 - 1), 0, -1), jump=True, sprint=True))
    game.tick(180)
    assert all(-3.3 < transform.position.z < -2.8 for transform in places)


@pytest.mark.parametrize("step", ["stone", "oak_slab"])
def test_a_player_gets_over_from_a_block_or_a_slab(game, step):
    fence(game)
    game.voxels.set((0, 64, -3), step)
    hold(game, "w", "space", ticks=150)
    assert game.position.z < -5


@pytest.mark.parametrize("y", [64, HEIGHT - 1])
def test_a_body_lands_on_top_and_wakes_when_the_fence_goes(game, y):
    game.voxels.set((3, y, 0), "oak_fence")
    game.world.spawn(transform := Transform((3.5, y + 3, 0.5)), Body())
    game.tick(60)
    assert transform.position.y == y + 1.5
    game.voxels.set((3, y, 0), "air")
    game.tick(20)
    assert transform.position.y < y + 0.5


def test_a_player_walks_along_the_top_with_its_sound_and_sneaking_keeps_them_on_it(new_game):
    steps = []

    def setup(app):
        app.on(Footfall, lambda world, footfall: steps.append(footfall.ground.type.name))

    fence(game := new_game(plugins=[setup]))
    game.teleport((0.5, 65.5, -3.5))
    hold(game, "d", ticks=60)
    hold(game, "w", "shift", ticks=60)
    assert game.position.y == 65.5 and game.position.x > 4
    assert set(steps) == {"oak_fence"}


def test_a_fence_that_appears_under_a_body_lifts_it(game):
    game.world.get(game.player, Player).flying = True
    game.teleport((0.5, 65.3, 0.5))
    game.voxels.set((0, 64, 0), "oak_fence")
    game.tick()
    assert game.position == Vec3(0.5, 65.5, 0.5)
    assert game.world.resource(Solids).surface(0.5, 0.5, 0.6) == 65.5


def test_an_open_gate_is_neither_ground_nor_in_the_way(game):
    fence(game)
    game.voxels.set((0, 64, -4), "oak_gate[facing=north,open=true]")
    assert game.world.resource(Solids).surface(0.5, -3.5, 0.6) == 64
    hold(game, "w", ticks=90)
    assert game.position.z < -5


def test_rays_cameras_and_rigid_bodies_meet_only_what_is_seen(game):
    game.voxels.fill((-1, 64, -5), (1, 64, -3), "oak_fence")
    over, through, north = Vec3(0.5, 65.3, 0), Vec3(0.5, 64.8, 0), Vec3(0, 0, -1)
    physics = game.world.resource(Physics)
    assert [physics.raycast(start, north, 9) is None for start in (over, through)] == [True, False]
    assert [clearance(game.world, start, north, 9, 0.2, set()) == 9 for start in (over, through)] == [True, False]
    crate = drop(game, (0.5, 66.2, -3.5))
    sleep(game)
    assert place(game, crate).y == pytest.approx(65.5, abs=0.02)


def test_a_generated_fence_is_no_place_to_start(new_game):
    ids, cells = new_game().world.resource(BlockIds), np.zeros((HEIGHT, 16, 16), np.uint16)
    cells[:10], cells[10, :8] = ids.id("stone"), ids.id("oak_fence")
    column = ChunkColumn.from_dense(cells)
    assert find_safe_spawn(lambda x, z: column, ids.states).position[1] == 10
