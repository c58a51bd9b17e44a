"""The map in the menus, and the world behind it."""

from support import tap

from ecsworld import Input, Time
from ecsworld.controls.settings_file.actions import key_conflicts
from ecsworld.render.hooks import DrawHooks
from ecsworld.world_map.screen import shown_map


def test_the_pause_menu_opens_it_for_a_gamepad(new_game):
    game = new_game(size=(320, 180))
    for key in ("pad_start", "pad_down", "pad_down", "pad_down", "pad_a"):
        tap(game, key)
    assert shown_map(game.world)
    tap(game, "pad_b")
    assert game.screen_text() == "" and not game.world.resource(Time).paused


def test_its_keys_conflict_only_with_each_other_and_the_one_that_closes_it(game):
    actions = game.world.resource(Input)
    actions.chosen["world_map:find_me"] = "f", "w", "m"
    found = {key: [each.name for each in key_conflicts(actions)["world_map:find_me", key]] for key in "fwm"}
    assert found == {"f": [], "w": ["world_map:pan_north"], "m": ["view:map"]}


def test_the_world_is_drawn_behind_it_only_for_a_picture(new_game):
    game, drawn = new_game(draw=True), []
    before = game.screenshot()
    game.world.resource(DrawHooks).solid.append(lambda: drawn.append(True))
    tap(game, "m")
    game.tick(2)
    assert not drawn
    assert (game.screenshot() == before).all() and drawn
