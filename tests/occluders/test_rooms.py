"""Which props keep light out, by the levels that Voxels.light gives."""

import numpy as np
import pytest
from buildings import HALF, HEIGHT, house, joined, wall_boxes

from ecsworld import Mesh
from ecsworld.components import Collider, Material, Prop, Transform
from ecsworld.maths import heading
from ecsworld.voxel.storage.store import VoxelStore

AT = np.array([0.3, 64, 0.2])
"""On the corner of four chunks."""
MIDDLE = (0.5, 65.5, 0.5)


@pytest.fixture
def game(new_game):
    return new_game(terrain="flat", radius=2)


def place(game, mesh, *components, yaw=0, at=AT, scale=1, **options):
    entity = game.world.spawn(Transform(at, heading(yaw), scale), Prop(mesh, **options), *components)
    game.settle()
    return entity


def light(game, entity, *local):
    matrix = np.array(game.world.get(entity, Transform).world_matrix)
    return game.voxels.light((matrix @ (*local, 1))[:3].tolist())


def kit(game, boxes, gap=0.02):
    for low, high in np.array(boxes):
        game.world.spawn(Transform(AT + (low + high) / 2, scale=high - low - gap), Prop(Mesh.box()))
    game.settle()


def has_walls(game):
    return any(game.world.resource(VoxelStore).walls_around((0, 0)))


@pytest.mark.parametrize(("thickness", "yaw"), [(0, 0), (0, 33), (0.1, 45), (0.3, 50), (0.5, 0), (1.4, 20)])
def test_a_wall_has_daylight_on_one_side_and_a_torch_on_the_other(game, thickness, yaw):
    game.voxels.set(MIDDLE, "lamp")
    room = place(game, house(thickness), Collider("none"), yaw=yaw)
    for along in np.linspace(-2.8, 2.8, 9):
        for y in (0.1, 1.5, 3.2):
            for x, z in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                inner, outer = (
                    light(game, room, x * out + z * along, y, z * out + x * along)
                    for out in (HALF - 0.12, HALF + thickness + 0.12)
                )
                assert inner[0] == 0 and inner[1] >= 5 and outer == (15, 0), (along, y, x, z)


def test_a_torch_outside_does_not_light_the_room(game):
    game.voxels.set((4, 64, 0), "torch")
    room = place(game, house(0.1))
    assert light(game, room, 2.8, 0.5, 0) == (0, 0) and light(game, room, 3.3, 0.5, 0)[1] >= 13


@pytest.mark.parametrize(("thickness", "yaw"), [(0, 0), (0.3, 0), (0.3, 50), (0.9, 20), (1, 45), (1.5, 0)])
def test_daylight_comes_in_by_a_door_and_a_window_and_fades(game, thickness, yaw):
    room = place(game, house(thickness, openings=True), yaw=yaw)
    door, window, middle, corner = (
        light(game, room, x, 1.6, z)[0] for x, z in ((0, 2.6), (2.6, 0), (0, 0), (-2.6, -2.6))
    )
    assert min(door, window) >= 11 and min(door, window) > middle > corner > 0


def test_a_sloping_roof_of_single_faces_keeps_daylight_out(game):
    corners = [(-4, 0, -4), (4, 0, -4), (4, 0, 4), (-4, 0, 4), (0, 3, 0)]
    tent = place(game, Mesh(corners, [(1, 0, 4), (2, 1, 4), (3, 2, 4), (0, 3, 4)]), yaw=17)
    for x in (0, 1, 2, 3):
        top = 3 - x * 0.75
        assert (light(game, tent, x, top - 0.25, 0), light(game, tent, x, top + 0.25, 0)) == ((0, 0), (15, 0))


def test_a_kit_with_hairline_gaps_is_as_dark_as_one_mesh(game):
    tiles = [
        ((x, HEIGHT, z), (x + 1.1, HEIGHT + 0.1, z + 1.1)) for x, z in np.mgrid[-3.3:3:1.1, -3.3:3:1.1].reshape(2, -1).T
    ]
    kit(game, wall_boxes(0.3)[1:] + tiles)
    assert {game.voxels.light((x, 65, z)) for x in range(-2, 3) for z in range(-2, 3)} == {(0, 0)}


def test_a_wall_parts_a_cave(game):
    game.voxels.fill((-6, 50, -2), (6, 53, 2), "air")
    game.voxels.set((-3, 50, 0), "torch")
    place(game, Mesh.box((0.2, 4, 5)), at=(0.3, 52, 0.5))
    assert game.voxels.light((0.1, 50.5, 0.5))[1] >= 11 and game.voxels.light((0.6, 50.5, 0.5)) == (0, 0)


def test_a_dome_is_dark_though_it_is_round(game):
    place(game, Mesh.sphere(3))
    assert game.voxels.light(MIDDLE) == (0, 0)


def test_see_through_props_and_those_without_shadows_let_light_in(game):
    solid = house()
    clear = Mesh(solid.positions, colors=np.tile((1, 1, 1, 0.5), (len(solid.positions), 1)))
    place(game, clear)
    place(game, solid, cast_shadows=False)
    place(game, solid, Material(opacity=0.6))
    assert game.voxels.light(MIDDLE) == (15, 0)


def test_trees_rocks_and_lone_small_things_are_not_traced(game):
    tree = joined([((-0.2, 0, -0.2), (0.2, 2, 0.2)), ((-2, 2, -2), (2, 5, 2))])
    for x, mesh in ((-8, tree), (-5, tree), (0, Mesh.sphere(1.2)), (3, Mesh.box(1.5)), (7, Mesh.box((0.2, 4, 0.2)))):
        place(game, mesh, at=(x, 64, 0))
    assert not has_walls(game)


def test_a_room_on_a_pillar_is_no_tree(game):
    place(game, joined([((-0.5, 0, -0.5), (0.5, 3, 0.5)), ((-4, 3, -4), (4, 7, 4))]), at=(8, 64, 8))
    assert game.voxels.light((8, 69, 8)) == (0, 0)


def test_a_bridge_gives_soft_shade(game):
    place(game, Mesh.box((12, 0.3, 3)), at=(0, 67, 0.5))
    assert [game.voxels.light((0, 64, z))[0] for z in range(-2, 3)] == [15, 14, 13, 14, 15]
