"""Props with a Door."""

import pytest
from manual import snippet
from support import tap

from ecsworld import Physics, Props, Sounds, Vec3
from ecsworld.components import Prop, Transform
from ecsworld.components.doors import Door
from ecsworld.doors.leaf import MovingDoors
from ecsworld.maths import heading

SCENE = """
[[props]]
name = "door"
model = "ecsworld:teal_door"
position = [1.17, 64, -2]
components.Door = {}
"""
"""It reaches from x = 1.17 to -0.17, across the player's way."""


def doorway(game, door=None):
    entity = game.world.spawn(Prop("ecsworld:teal_door"), Transform((1.17, 64, -2)), door or Door())
    game.settle()
    game.tick()
    return entity


def leaf_at(game, x, z):
    hit = game.world.resource(Physics).raycast((x, 70, z), (0, -1, 0))
    return hit.prop is not None


def where(game):
    places = {"shut": (0.1, -2), "north": (1.17, -3.1), "south": (1.17, -0.9)}
    return [name for name, place in places.items() if leaf_at(game, *place)]


def sounds(game):
    return [each.name for each in game.world.resource(Sounds).played if each.name.startswith(("door", "place"))]


def walk(game, ticks=60):
    game.press("w")
    game.tick(ticks)
    game.release("w")


def test_it_blocks_the_way_until_a_click_swings_it_and_the_click_places_nothing(game):
    door = doorway(game)
    walk(game)
    assert game.position.z == pytest.approx(-1.6, abs=0.06)
    game.press("mouse_right")
    game.tick(12)
    assert where(game) == [] and sounds(game) == ["door_open"]
    game.tick(40)
    game.release("mouse_right")
    assert where(game) == ["north"] and sounds(game) == ["door_open"]
    walk(game)
    assert game.position.z < -4 and not game.world.resource(MovingDoors).entities
    game.teleport((-1, 64, -4), look_at=(1.17, 65, -2.8))
    tap(game, "mouse_right")
    game.tick(40)
    assert where(game) == ["shut"] and sounds(game) == ["door_open", "door_close"]
    assert game.world.get(door, Transform).rotation == heading(0)


@pytest.mark.parametrize(("z", "one_way", "side"), [(1, False, "north"), (-5, False, "south"), (1, True, "south")])
def test_it_swings_away_from_the_player_unless_it_is_one_way(game, z, one_way, side):
    doorway(game, Door(one_way=one_way))
    game.teleport((0.5, 64, z), look_at=(0.5, 65, -2))
    tap(game, "mouse_right")
    game.tick(40)
    assert where(game) == [side]


def test_it_waits_for_a_player_in_its_way_and_does_not_move_them(game):
    door = doorway(game, Door(open=True))
    game.teleport((0.3, 64, -1.4))
    game.world.get(door, Door).open = False
    game.tick(90)
    assert where(game) == [] and sounds(game) == []
    assert tuple(game.position) == pytest.approx((0.3, 64, -1.4), abs=0.05)
    game.teleport((0.5, 64, 2))
    game.tick(40)
    assert where(game) == ["shut"] and sounds(game) == ["door_close"]


def test_a_hinge_can_be_anywhere_and_removing_the_door_shuts_it(game):
    door = doorway(game, Door(open=True, hinge=Vec3(-1.34, 0, 0)))
    assert leaf_at(game, -0.17, -3.1) and where(game) == []
    game.world.remove(door, Door)
    game.tick()
    assert where(game) == ["shut"]


def test_it_stays_open_when_its_model_changes(game):
    door = doorway(game, Door(open=True))
    game.world.get(door, Prop).model = "ecsworld:red_door"
    game.settle()
    game.tick()
    assert where(game) == ["south"]


def test_a_scenes_door_is_saved_and_opens_as_it_was_left(new_game, tmp_path):
    (scene := tmp_path / "scene.toml").write_text(SCENE + "[player]\nposition = [0.5, 0.5]\n", "utf-8")
    with new_game(scene=scene, world=tmp_path / "a.world") as game:
        game.teleport((0.5, 64, 0.5), look_at=(0.5, 65, -2))
        tap(game, "mouse_right")
        game.tick(5)
    for _ in range(2):
        with new_game(scene=scene, world=tmp_path / "a.world") as game:
            assert where(game) == ["north"] and sounds(game) == []


def test_only_a_named_node_swings_and_answers_to_a_click(game):
    mill = game.world.spawn(Prop("ecsworld:windmill"), Transform((0.5, 64, -6)), Door("door"))
    game.settle()
    game.teleport((0.5, 64, 0.5), look_at=(2, 65.5, -3.3))
    tap(game, "mouse_right")
    assert not game.world.get(mill, Door).open and sounds(game) == ["place_wood"]
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 65.5, -3))
    tap(game, "mouse_right")
    game.tick(40)
    walk(game, 80)
    assert game.position.z < -4.5 and game.position.y == pytest.approx(64.4, abs=0.02)
    assert game.world.get(game.world.resource(Props).node(mill, "sails"), Transform).position.x == 0


def test_a_node_that_the_model_lacks_is_named(game, caplog):
    doorway(game, Door("tael_door", open=True))
    assert "Its Door cannot swing" in caplog.text and "Did you mean 'teal_door'" in caplog.text
    assert where(game) == ["shut"]


def test_the_manuals_house(new_game, tmp_path):
    (scene := tmp_path / "scene.toml").write_text(snippet("scene.md", "components.Door"), "utf-8")
    game = new_game(scene=scene)
    game.teleport((0, 64, -3), look_at=(0, 65.5, -6))
    walk(game)
    assert game.position.z > -6
    tap(game, "mouse_right")
    walk(game)
    assert game.position.z < -7


@pytest.mark.parametrize(("stand", "side"), [((4, 64, -1.2), "north"), ((4, 64, -2.8), "south")])
def test_a_click_on_its_edge_still_swings_it_away(game, stand, side):
    doorway(game)
    game.teleport(stand, look_at=(1.17, 65, -2))
    tap(game, "mouse_right")
    game.tick(40)
    assert where(game) == [side]
