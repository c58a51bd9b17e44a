"""Prop mode on tables that are copied, and on entities that have no model."""

import tomllib

import pytest
from copied_scenes import places, repeat, scatter, table
from live_scenes import Live, prop
from support import frame, tap

from ecsworld.components import Transform
from ecsworld.editor.editor import Editor
from ecsworld.editor.markers import Markers, markers_near
from ecsworld.maths import Vec3

BLOCKS = "[[blocks]]\nfrom = [20, 64, 0]\nto = [21, 65, 1]  # a plinth\nblock = 'stone'\n\n"
ROW = prop("row", position=[-3.5, -4.5], repeat=repeat((3, 1, 1), (2, 0, 0)))
MARKER = table("entities", position=[0.5, -4.5])


@pytest.fixture
def live(tmp_path, new_game):
    return Live(tmp_path, new_game)


def press(live, *keys):
    for key in keys:
        tap(live.game, key)
    return live.world.resource(Editor).document.scene.text


def test_a_copy_selects_its_table_and_edits_keep_the_repeat(live):
    live.open(ROW + BLOCKS)
    assert press(live, "tab", "l") == (ROW + BLOCKS).replace("-3.5", "-3.25")
    assert places(live.game) == [(x, 64, -4.5) for x in (-3.25, -1.25, 0.75)]
    document = tomllib.loads(press(live, "c"))
    assert document["props"][1] == document["props"][0] | {"name": "row-2", "position": [2, -4.5]}
    assert len(places(live.game)) == 6
    assert press(live, "delete") == (ROW + BLOCKS).replace("-3.5", "-3.25") and len(places(live.game)) == 3


def test_the_copy_that_is_carried_stays_under_the_crosshair_and_the_others_follow(live):
    live.open(ROW)
    press(live, "tab", "mouse_left")
    live.look((1.5, 64, -8))
    carried = places(live.game)
    assert carried == [(x, 64, -8) for x in (-2.5, -0.5, 1.5)]
    assert "[-2.5, -8]" in press(live, "mouse_left") and places(live.game) == carried


def test_a_scatter_keeps_its_range_of_heights_and_stays_selected(live):
    text = prop(position=[0, -9], height=[1, 2], scatter=scatter(6, 4))
    x, y, z = places(live.open(text))[0]
    live.look((x, y + 0.5, z))
    assert press(live, "tab", "equal") == text.replace("[1, 2]", "[1.1, 2.2]")
    (moved,) = tomllib.loads(press(live, "i", "i"))["props"]
    assert moved["position"] == [0, -9.5] and moved["scatter"]["count"] == len(places(live.game)) == 6


@pytest.mark.draws
def test_an_entity_shows_a_marker_and_can_be_edited(live):
    def no_panels(app):
        app.remove_system("editor_hud")

    game = live.open(MARKER + BLOCKS + table("entities", position=[2, -6]), size=(160, 90), plugins=[no_panels])

    def magenta():
        red, green, blue = frame(game).astype(int).reshape(-1, 3).T
        return ((red > green + 50) & (blue > green + 50)).sum()

    live.look((0.5, 64.25, -4.5))
    assert magenta() == 0
    press(live, "tab")
    assert magenta() > 5
    document = tomllib.loads(text := press(live, "l", "q", "c", "i"))
    assert [each["position"] for each in document["entities"]] == [[0.75, -4.5], [2, -6], [1.5, -4.75]]
    assert document["entities"][2]["rotation"] == 15 and BLOCKS in text
    assert len(tomllib.loads(text := press(live, "delete"))["entities"]) == 2 and BLOCKS in text


def test_markers_follow_the_game_and_edits_and_are_listed_once(live):
    def near():
        live.game.settle()
        entities, origins = markers_near(live.world, Vec3(0, 64, 0), 10)
        return entities, origins[:, 0].tolist()

    row = table("entities", position=[1, 0], repeat=repeat((30, 1, 1), (4, 0, 0)))
    live.open(ROW + MARKER + row)
    (first, _, second, _), along = near()
    listed = live.world.resource(Markers).entities()
    assert along == [1, 0.5, 5, 9]
    live.world.despawn(first)
    live.world.get(second, Transform).position.x = 2
    assert near()[1] == [2, 0.5, 9] and live.world.resource(Markers).entities() is listed
    live.save(ROW + row.replace("30", "2") + table("entities", position=[-7, 0], name='"new"'))
    assert near()[1] == [2, -7]
