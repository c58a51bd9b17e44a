"""The kernel that steps all bodies, against the slow controller, step by step."""

import copy

import numpy as np
import pytest
import slow_controller
from collision_fixtures import box, messy, model, put, quad

from ecsworld import Vec3
from ecsworld.blocks.solids import Solids
from ecsworld.collision.colliders import Colliders
from ecsworld.components import Body, Collider, Transform

BLOCKS = "stone", "oak_slab", "oak_stairs[facing=east]", "oak_stairs[facing=north,half=top]", "water", "water[level=3]"
BLOCKS += "oak_fence", "stone_brick_wall", "glass_pane", "oak_trapdoor[open=true]"


def scatter_blocks(game, random):
    game._run.app.remove_plugin("ecsworld.block_ticks")
    game.voxels.fill((-9, 64, -9), (9, 69, 9), "stone")
    game.voxels.fill((-8, 64, -8), (8, 69, 8), "air")
    for x, y, z in random.integers((-8, 63, -8), (9, 67, 9), (220, 3)).tolist():
        game.voxels.set((x, y, z), random.choice([*BLOCKS, "air"]))


def scatter_props(game, random, folder):
    stairs = [face for n in range(5) for face in box((-1, 0, 0.3 * n), (1, 0.2 * (n + 1), 2))]
    ramps = [quad((-1, 0, 0), (1, 0, 0), (1, rise, 2), (-1, rise, 2)) for rise in (1, 4)]
    paths = [model(folder, part=messy(triangles)) for triangles in (stairs, *ramps, box((-1, 0, 0), (1, 1.3, 0.1)))]
    for _ in range(14):
        place, shape = random.uniform((-7, 64, -7), (7, 64.3, 7)), random.choice(["mesh", "mesh", "box"])
        put(game, random.choice(paths), place, Collider(shape), turn=random.uniform(0, 360))


@pytest.mark.parametrize("with_props", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_each_step_is_that_of_the_slow_controller(game, tmp_path, seed, with_props):
    random, world = np.random.default_rng(seed), game.world
    game.teleport((0, 70, 9.5))
    scatter_blocks(game, random)
    if with_props:
        scatter_props(game, random, tmp_path)
    crowd = []
    for width, height, step_height in random.uniform((0.2, 0.4, 0), (1.3, 2, 0.8), (20, 3)):
        body = Body(width=width, height=height, step_height=step_height, holds_edge=random.random() < 0.3)
        crowd.append((transform := Transform(random.uniform((-7, 69, -7), (7, 69, 7))), body))
        world.spawn(transform, body)
    seen = set()
    for tick in range(150):
        if tick % 25 == 0:
            ways = random.normal(0, 4, (len(crowd), 3))
        expected = []
        for (transform, body), (x, jump, z) in zip(crowd, ways, strict=True):
            body.velocity = x, 8 if jump > 3 and body.on_ground else body.velocity.y, z
            twin, parts = copy.copy(body), (world.resource(Solids), world.resource(Colliders))
            expected.append((slow_controller.step(*parts, Vec3(transform.position), twin, 1 / 60), twin))
        game.tick()
        for (transform, body), (feet, twin) in zip(crowd, expected, strict=True):
            assert (*transform.position, *body.velocity) == pytest.approx((*feet, *twin.velocity), abs=1e-6)
            flags = [(each.on_ground, each.against_wall, each.in_liquid) for each in (body, twin)]
            assert flags[0] == flags[1]
            seen.add((*flags[0], body.stepped > 0))
    assert np.any(list(seen), axis=0).all()
