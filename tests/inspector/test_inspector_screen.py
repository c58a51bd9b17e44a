import gc
import weakref
from dataclasses import dataclass

import pytest
from inspector_steps import SIZE, enter, inspect, listed, rows, shown, texts_of
from menu_steps import click, keys, top
from plugin_steps import module, poll_files, write
from support import ROOT

from ecsworld import App, BlockEntities, Input, Mesh, Time, add_parts
from ecsworld.components import Body, Camera, Chunk, Collider, Follow, Name, Parent, Primitive, Prop, Transform
from ecsworld.controls.modals import Modals
from ecsworld.core.input import Devices
from ecsworld.inspector.list_view import PAGE
from ecsworld.screens.page import unit_of
from ecsworld.testing import Game

SHEEP = ROOT / "assets" / "demo" / "models" / "sheep.glb"


@dataclass
class Health:
    points: int = 10


@pytest.fixture
def game(new_game):
    game = new_game(size=SIZE)
    game.teleport((0.5, 64, 0.5), (0.5, 65.62, -9))
    game.tick()
    return game


def opened_on(game):
    game.settle()
    game.tick()
    keys(game, "f6")
    entity = shown(game)
    keys(game, "f6")
    assert top(game) is None
    return entity


def test_it_opens_on_the_nearest_thing_at_the_crosshair(game):
    world = game.world
    assert opened_on(game) is None
    far = world.spawn(Prop(Mesh.box((9, 9, 9))), Transform((0.5, 66, -300)))
    assert opened_on(game) == far
    ghost = world.spawn(Prop(Mesh.box((2, 2, 2))), Transform((0.5, 65.5, -12)), Collider("none"))
    assert opened_on(game) == ghost
    body = world.spawn(Body(), Transform((0.5, 64, -8)))
    world.spawn(Body(), Transform((0.5, 64, 3)))
    assert opened_on(game) == body
    game.voxels.set((0, 64, -3), "dirt")
    game.voxels.set((0, 65, -3), "torch")
    assert opened_on(game) == body
    game.voxels.set((0, 65, -5), "stone")
    assert opened_on(game) is None
    chest = world.resource(BlockEntities).at((0, 65, -5), Health())
    assert opened_on(game) == chest


def test_in_third_person_it_looks_past_the_player(game):
    ((camera, _),) = game.world.query(Camera)
    game.world.add(camera, Follow())
    wall = game.world.spawn(Prop(Mesh.box((9, 9, 1))), Transform((0.5, 66, -8)))
    game.tick(5)
    assert opened_on(game) == wall


def test_a_free_pointer_picks_and_so_does_a_click_in_the_view(game):
    high, low = (game.world.spawn(Prop(Mesh.box((4, 2, 1))), Transform((-3, y, -4))) for y in (67.5, 64.5))
    game.world.resource(Input).capture = False
    game.point(60, 40)
    assert opened_on(game) == high
    keys(game, "f6")
    game.point(60, 120)
    keys(game, "mouse_left")
    assert shown(game) == low


def test_the_game_runs_until_the_checkbox_pauses_it(game):
    time = game.world.resource(Time)
    keys(game, "f6")
    assert not time.paused
    game.click("Pause")
    assert time.paused
    game.click("Pause")
    assert not time.paused
    game.click("Pause")
    keys(game, "escape")
    assert top(game) is None and not time.paused


def test_the_list_is_searched_by_name_number_component_and_model(game):
    world = game.world
    plain = world.spawn(Health())
    sheep = world.spawn(Prop(SHEEP), Transform((9, 64, 9)), Health())
    longer, dolly = (world.spawn(Name(name)) for name in ("Dolly's dog", "Dolly"))
    game.settle()
    keys(game, "f6")
    assert listed(game)[2:] == [longer, dolly, sheep, plain]
    assert listed(game, "DOLLY") == [dolly, longer]
    assert listed(game, "heal") == [sheep, plain]
    assert listed(game, "sheep.glb") == listed(game, "health sheep") == listed(game, str(sheep)) == [sheep]
    assert listed(game, f"parent:{sheep}") == world.children(sheep) != []
    assert listed(game, "chunk") == [game.player] + [entity for entity, _ in world.query(Chunk)]
    assert listed(game, "(") == [] and "No entity matches" in game.screen_text()
    world.spawn(Name("(new)"))
    game.tick(2)
    assert "(new)" in game.screen_text()


def test_a_long_list_is_shown_a_page_at_a_time(game):
    crowd = game.world.spawn_many(100_000, Health())
    keys(game, "f6")
    assert listed(game, "health") == crowd
    game.click(">")
    assert f"{PAGE + 1}-{2 * PAGE} of 100,000" in game.screen_text()
    assert game.screen_text().count("Health") == PAGE
    game.click(f"#{crowd[PAGE]}")
    assert shown(game) == crowd[PAGE]


def test_an_unchanged_screen_is_not_painted_and_a_moving_one_is_not_laid_out(game):
    modals = game.world.resource(Modals)
    game.tick(5)
    for show in (lambda: keys(game, "f6"), lambda: inspect(game, game.player)):
        show()
        revision = modals.revision
        game.tick(10)
        assert modals.revision == revision
    layouts = top(game).revision
    game.world.get(game.player, Transform).position.x += 1
    assert texts_of(game, "Transform.position")[0] == "1.5"
    assert modals.revision > revision and top(game).revision == layouts


def test_family_is_linked_and_internals_are_folded(game):
    world = game.world
    sheep = world.spawn(Name("Dolly"), Prop(SHEEP), Transform((9, 64, 9)))
    game.settle()
    lambs = world.spawn_many(10, Name("lamb"), Parent(sheep))
    inspect(game, sheep)
    assert "Placement" not in game.screen_text()
    game.click("Internal")
    assert "Placement" in game.screen_text()
    assert not any(row.boxes for name, row in rows(game).items() if name.startswith("Placement"))
    game.click("Child: lamb")
    assert shown(game) == lambs[0]
    game.click("Parent: Dolly")
    game.click(f"All {len(world.children(sheep))} children")
    assert listed(game) == lambs + [entity for entity, _ in world.query(Primitive)]


def test_typing_goes_nowhere_once_its_component_or_entity_is_gone(game):
    world = game.world
    inspect(game, entity := world.spawn(Health(), body := Body()))
    click(game, rows(game)["Health.points"].boxes[0])
    game.type("1")
    world.remove(entity, Health)
    assert "Health" not in game.screen_text()
    game.type("2\n")
    assert body == Body()
    inspect(game, entity)
    world.despawn(entity)
    assert "has been despawned" in game.screen_text() and rows(game) == {}


def test_it_follows_a_plugin_that_is_reloaded(new_game, tmp_path):
    source = "\n@dataclass\nclass Purse:\n    gold: int = 1\n{}\ndef setup(app):\n    app.add_component(Purse)\n"
    write(tmp_path, {"purse.py": source.format("")})
    game = new_game(size=SIZE, plugins=[tmp_path / "purse.py"])
    old = weakref.ref(module(game.world, "purse").Purse)
    inspect(game, entity := game.world.spawn(old()()))
    enter(game, "Purse.gold", "5")
    write(tmp_path, {"purse.py": source.format("    gems: int = 2")})
    game.world.resource(Time).lockstep = False
    poll_files(game._run.app)
    game.world.resource(Time).lockstep = True
    assert texts_of(game, "Purse.gold") == ["5"]
    enter(game, "Purse.gems", "7")
    assert game.world.get(entity, module(game.world, "purse").Purse).gems == 7
    gc.collect()
    assert old() is None


def test_it_needs_no_player_voxels_or_rendering():
    app = App()
    add_parts(app, "inspector")
    app.world.spawn(Name("lone"), health := Health())
    app.world.resource(Devices).events += [("f6", True), ("f6", False), ("enter", True), ("enter", False)]
    app.tick()
    assert "points" in top(app).texts()
    app.close()
    add_parts(app := App(), "inspector", "hierarchy")
    app.world.spawn(Camera(), Transform())
    app.world.spawn(Body(), Transform((0, -1, -5)), health)
    with Game(app=app, draw=False) as game:
        game.tick()
        keys(game, "f6")
        enter(game, "Health.points", "3")
        assert health.points == 3


def test_a_gamepad_finds_and_edits(game):
    entity = game.world.spawn(Name("zed"), health := Health())
    keys(game, "f6")
    keys(game, "pad_down", "pad_down", "pad_down", "pad_a")
    assert shown(game) == entity
    keys(game, *["pad_down"] * 4, "pad_a", "pad_right", "pad_a", "pad_a")
    game.click("Done")
    assert health.points == 22
    keys(game, "pad_b")
    assert shown(game) is None
    keys(game, "pad_b")
    assert top(game) is None


@pytest.mark.parametrize("size", [(320, 180), (960, 540)])
def test_it_lies_at_the_side_and_shows_the_game_beside_it(new_game, size):
    game = new_game(size=size)
    inspect(game, game.player)
    box, unit = top(game).root.box, unit_of(game.world)
    assert size[0] // 2 <= box.x * unit < box.right * unit <= size[0] and box.bottom * unit <= size[1]
    assert all(each.box.right <= box.right for each in top(game).root.walk())
    with_panel, bare = game.screenshot(hud=True), game.screenshot()
    assert (with_panel[:, : size[0] // 2] == bare[:, : size[0] // 2]).all()
    assert with_panel[size[1] // 2, (box.x + 2) * unit].max() < 60
