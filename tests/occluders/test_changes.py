"""The light follows props as they change, and ignores those that keep moving."""

import pytest
from buildings import HALF, house, joined, wall_boxes

from ecsworld import Mesh
from ecsworld.blocks.events import ChunksChanged
from ecsworld.components import Body, Door, Material, Primitive, Prop, Transform
from ecsworld.maths import heading

INSIDE = (0, 65, 0)


@pytest.fixture
def relit():
    return []


@pytest.fixture
def game(new_game, relit):
    def setup(app):
        app.on(ChunksChanged, lambda world, event: relit.append(event))

    return new_game(terrain="flat", radius=2, plugins=[setup])


@pytest.fixture
def wall(game, relit):
    """The south wall of a dark room."""
    boxes = wall_boxes(0.3)
    south = boxes.pop(3)
    game.world.spawn(Transform((0, 64, 0)), Prop(joined(boxes)))
    wall = game.world.spawn(Transform((0, 64, 0)), Prop(joined([south])))
    game.settle()
    game.tick(20)
    assert sky(game) == 0
    relit.clear()
    return wall


def sky(game):
    return game.voxels.light(INSIDE)[0]


def primitive_of(game, prop):
    return next(primitive for _, (primitive,) in game.world.query(Primitive) if primitive.prop == prop)


CHANGES = {
    "moved": lambda game, wall: (game.world.get(wall, Transform), "position", (0, 64, 30)),
    "turned": lambda game, wall: (game.world.get(wall, Transform), "rotation", heading(180)),
    "shrunk": lambda game, wall: (game.world.get(wall, Transform), "scale", 0.05),
    "hidden": lambda game, wall: (primitive_of(game, wall), "visible", False),
    "no shadows": lambda game, wall: (game.world.get(wall, Prop), "cast_shadows", False),
    "another model": lambda game, wall: (game.world.get(wall, Prop), "model", Mesh.box(0.1)),
}


@pytest.mark.parametrize("change", CHANGES)
def test_the_light_follows_a_wall_there_and_back(game, wall, change):
    target, field, value = CHANGES[change](game, wall)
    old = getattr(target, field)
    old = type(old)(old) if field in ("position", "scale") else heading(0) if field == "rotation" else old
    setattr(target, field, value)
    game.tick()
    assert sky(game) >= 11
    setattr(target, field, old)
    game.settle()
    assert sky(game) == 0


def test_the_light_follows_a_still_wall_that_gains_and_loses_a_body(game, wall):
    game.world.add(wall, Body(gravity=0))
    game.settle()
    assert sky(game) >= 11
    game.world.remove(wall, Body)
    game.settle()
    assert sky(game) == 0


def test_the_light_follows_a_wall_that_turns_to_glass_or_is_despawned(game, wall):
    game.world.add(wall, material := Material(opacity=0.3))
    game.tick()
    assert sky(game) >= 11
    material.opacity = None
    game.tick()
    assert sky(game) == 0
    game.world.despawn(wall)
    game.tick()
    assert sky(game) >= 11


def test_a_new_colour_relights_nothing(game, wall, relit):
    game.world.add(wall, Material("red"))
    game.tick(20)
    assert not relit


def test_a_wall_that_keeps_moving_is_left_out_until_it_rests(game, wall, relit):
    transform = game.world.get(wall, Transform)
    for frame in range(61):
        transform.position = 0, 64, 0.01 * (60 - frame)
        game.tick()
    assert len(relit) <= 2 and sky(game) >= 11
    game.tick(30)
    assert sky(game) == 0


def test_a_mesh_that_is_replaced_in_every_frame_does_not_relight_every_frame(game, wall, relit):
    for frame in range(30):
        game.world.get(wall, Prop).model = joined([((-3.3, 0, HALF), (3.3, 3.4, 3.3 + frame / 100))])
        game.tick()
    assert len(relit) <= 2


def test_a_body_blocks_nothing(game, relit):
    game.world.spawn(Transform((0, 64, 0)), Prop(house()), Body())
    game.settle()
    assert sky(game) == 15


def test_a_door_lets_daylight_in_while_it_is_open(game):
    window = ((HALF, 1, -0.5), (HALF + 0.3, 2.2, 0.5))
    game.world.spawn(Transform((0, 64, 0)), Prop(joined([*wall_boxes(0.3, openings=True), window])))
    leaf = joined([((0.03, 0.02, -0.04), (1.17, 2.17, 0.04))])
    game.world.spawn(Transform((-0.6, 64, 3.15)), Prop(leaf), door := Door(seconds=0.2))
    game.settle()
    assert sky(game) == 0
    door.open = True
    game.tick(40)
    assert sky(game) >= 11
    door.open = False
    game.tick(40)
    assert sky(game) == 0


def test_a_room_that_was_moved_while_nobody_was_near_is_dark_where_it_is(game):
    room = game.world.spawn(Transform((0, 64, 0)), Prop(house()))
    game.settle()
    assert sky(game) == 0
    game.teleport((500, 64, 0))
    game.settle()
    game.world.get(room, Transform).position = 12, 64, 0
    game.teleport((0, 64, 0))
    game.settle()
    assert (sky(game), game.voxels.light((12, 65, 0))[0]) == (15, 0)
