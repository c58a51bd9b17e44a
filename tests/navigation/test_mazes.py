"""In seeded random mazes, an agent arrives exactly when a flood over the maze's cells says that it can."""

import math
from itertools import pairwise, product

import numpy as np
import pytest
from collision_fixtures import box, model, put
from navigation_fixtures import Walker

from ecsworld import Navigation, Physics, Vec3
from ecsworld.maths import from_degrees

SEEDS = (*range(12), 37, 60)


def connected(start, goal, can_step):
    reached, frontier = {start}, [start]
    for x, z in frontier:
        for cell in ((x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)):
            if cell not in reached and can_step((x, z), cell):
                reached.add(cell)
                frontier.append(cell)
    return goal in reached


def check(game, start, goal, expected, **size):
    path = game.world.resource(Navigation).path(start, goal, **size)
    assert (path is not None) == expected
    if path is not None:
        assert (*path[0], *path[-1]) == pytest.approx((*start, *goal))
        for a, b in pairwise(point + Vec3(0, 1.3, 0) for point in path):
            assert game.world.resource(Physics).raycast(a, b - a, math.dist(a, b)) is None
    walker = Walker(game, start, goal, speed=5, stop_distance=0.3, **size)
    walker.walk(40)
    assert walker.agent.state == ("arrived" if expected else "blocked"), walker.feet
    game.world.despawn(walker.entity)


@pytest.fixture
def game(new_game):
    game = new_game(radius=2)
    game.teleport((-15, 64, -15))
    return game


@pytest.mark.parametrize("seed", SEEDS)
def test_cells_of_blocks_props_and_lava_at_several_heights(game, tmp_path, seed):
    random, size = np.random.default_rng(seed), 14
    kinds = random.choice(["floor", "step", "stone", "prop", "lava"], (size, size), p=[0.5, 0.16, 0.13, 0.13, 0.08])
    kinds[[0, -1]] = kinds[:, [0, -1]] = "stone"
    # From step to step, a body could cut the corner over lava.
    for x, z in np.argwhere(kinds == "lava"):
        around = kinds[x - 1 : x + 2, z - 1 : z + 2]
        around[around == "step"] = "floor"
    pillar = model(tmp_path, pillar=box((0, 0, 0), (1, 4, 1)))
    for x, z in product(range(size), repeat=2):
        if kinds[x, z] == "prop":
            put(game, pillar, (x, 64, z))
        elif kinds[x, z] != "floor":
            low, high, block = {"step": (64, 64, "bricks"), "stone": (64, 67, "stone"), "lava": (63, 63, "lava")}[
                kinds[x, z]
            ]
            game.voxels.fill((x, low, z), (x, high, z), block)
    free = [cell for cell in product(range(size), repeat=2) if kinds[cell] in ("floor", "step")]
    for _ in range(4):
        start, goal = (free[n] for n in random.choice(len(free), 2, replace=False))
        feet = [(x + 0.5, 64 + (kinds[x, z] == "step"), z + 0.5) for x, z in (start, goal)]
        check(game, *feet, connected(start, goal, lambda _, cell: cell in free))


@pytest.mark.parametrize("seed", SEEDS)
def test_rooms_of_thin_walls_at_any_angle_with_doors_of_any_width(game, tmp_path, seed):
    random, rooms, side = np.random.default_rng(seed), 5, 2.7
    width = random.choice([0.4, 0.6, 0.9, 1.2])
    walls, doors = [], set()
    for x, z, along_x in product(range(rooms + 1), range(rooms + 1), (True, False)):
        if (x if along_x else z) == rooms:
            continue
        is_inner = 0 < (z if along_x else x) < rooms
        gap = is_inner * random.choice(
            [0, width - 0.1, 1.1 * width + 0.15, 1.1 * width + 0.5], p=[0.25, 0.2, 0.4, 0.15]
        )
        lintel = random.choice([1.7, 2.0, 3.0], p=[0.1, 0.45, 0.45])
        first = random.uniform(0.3, side - gap - 0.3)
        for a, b, low in ((0, first, 0), (first, first + gap, lintel), (first + gap, side, 0)):
            corners = ((a, low, -0.05), (b, 3.1, 0.05)) if along_x else ((-0.05, low, a), (0.05, 3.1, b))
            walls += box(*np.add(corners, (x * side, 0, z * side)))
        if gap > width and lintel > 1.8:
            doors.add(frozenset({(x, z), (x, z - 1) if along_x else (x - 1, z)}))
    turn, corner = random.uniform(0, 360), Vec3(*random.uniform(-1, 1, 3)) * (1, 0, 1) + (0, 64, 0)
    put(game, model(tmp_path, walls=walls), corner, turn=turn)
    for _ in range(4):
        start, goal = (divmod(n, rooms) for n in random.choice(rooms**2, 2, replace=False).tolist())
        feet = [corner + from_degrees(0, turn, 0) * Vec3(x + 0.5, 0, z + 0.5) * side for x, z in (start, goal)]
        check(game, *feet, connected(start, goal, lambda a, b: frozenset({a, b}) in doors), width=width)
