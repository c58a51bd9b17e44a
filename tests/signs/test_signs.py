"""Typing on signs, and keeping their text."""

import pytest
from manual import saved, snippet
from menu_steps import keys, top
from support import hold, tap

from ecsworld import BlockEdit, BlockEntities, Blocks, Commands, EcsworldError
from ecsworld.components import Hotbar, Intent, Player, Transform
from ecsworld.components.signs import Sign
from ecsworld.core.component_types import ComponentTypes
from ecsworld.signs.screen import sign_text

CELL = 0, 64, -3
OWN_SIGN = """
from dataclasses import dataclass

@dataclass
class Sign:
    words: str = ""
    size: int = 1

def setup(app):
    app.add_component(Sign)
"""


def place(game, block="sign"):
    game.world.get(game.player, Hotbar).slots[0] = block
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 64, -2.5))
    game.tick()
    tap(game, "mouse_right")


def click_sign(game, button):
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 64.75, -2.5))
    game.tick(20)
    hold(game, button, ticks=2)


def written(game, text):
    game.voxels.set(CELL, "sign[facing=south]")
    game.world.resource(BlockEntities).at(CELL, Sign(text))


def test_placing_a_sign_asks_for_four_lines(game):
    place(game)
    game.type("Café {0} %s\n\n東京 <b>\n/time 0\n\n")
    assert top(game) is None
    assert sign_text(game.world, CELL) == "Café {0} %s\n\n東京 <b>\n/time 0"


def test_using_it_edits_the_text_and_escape_loses_nothing(game):
    written(game, "Home\nsweet")
    click_sign(game, "mouse_right")
    assert game.screen_text().split("\n")[:2] == ["Home", "sweet"]
    game.type(" is")
    keys(game, "escape")
    game.tick(30)
    assert top(game) is None and sign_text(game.world, CELL) == "Home is\nsweet"
    assert game.voxels.get((0, 64, -2)) == "air"


def test_a_gamepad_types_on_its_keyboard(game):
    written(game, "")
    click_sign(game, "pad_left_trigger")
    keys(game, "pad_a", "pad_a", "pad_b", "pad_b")
    assert top(game) is None and sign_text(game.world, CELL) == "1"


def test_a_plugins_block_of_that_shape_is_a_sign_too(new_game):
    game = new_game(plugins=[lambda app: app.resource(Blocks).add("slate", shape="sign", texture="stone")])
    place(game, "slate")
    game.type("Hi")
    assert sign_text(game.world, CELL) == "Hi"


def test_another_player_gets_no_screen(game):
    game.world.spawn(Player(pitch=-35), Transform((5.5, 64, 0.5)), Hotbar(["sign"]), Intent(use=True))
    game.tick(40)
    assert game.voxels.read((5, 64, -4), (5, 64, 0)).mask("sign").any() and top(game) is None


def test_a_plugin_that_protects_the_place_protects_the_text(new_game):
    game = new_game(plugins=[lambda app: app.on(BlockEdit, lambda world, edit: edit.cancel())])
    written(game, "Keep out")
    click_sign(game, "mouse_right")
    assert top(game) is None


def test_the_screen_closes_when_its_sign_goes(game):
    place(game)
    assert top(game) is not None
    game.voxels.set(CELL, "air")
    game.type("x")
    assert top(game) is None


def test_undo_brings_back_a_broken_signs_text(game):
    written(game, "Mine")
    click_sign(game, "mouse_left")
    assert game.voxels.get(CELL) == "air" and not game.world.query(Sign)
    tap(game, "z")
    assert sign_text(game.world, CELL) == "Mine"


def test_writing_is_undone_and_redone_and_a_new_sign_is_one_step(game):
    place(game)
    game.type("One\n\n\n\n\n")
    for typed in (" two", ""):
        click_sign(game, "mouse_right")
        game.type(f"{typed}\n\n\n\n\n")
    seen = []
    for key in "zzyy":
        tap(game, key)
        seen.append((game.voxels.get(CELL), sign_text(game.world, CELL)))
    assert seen == [("sign", "One"), ("air", ""), ("sign", "One"), ("sign", "One two")]


def test_a_pasted_sign_has_a_text_of_its_own(game):
    written(game, "Twin")
    for line in ("/select 0 64 -3 0 64 -3", "/copy", "/paste 3 64 -3", "/paste 5 64 -3"):
        game.world.resource(Commands).run(line)
        game.tick()
    game.world.get(game.world.resource(BlockEntities).find((3, 64, -3)), Sign).text = "Changed"
    assert [sign_text(game.world, (x, 64, -3)) for x in (0, 3, 5)] == ["Twin", "Changed", "Twin"]


def test_the_text_is_saved_however_it_was_changed(new_game, tmp_path):
    game = new_game(world=tmp_path / "a.world")
    place(game)
    game.type("Zoë\nwas here")
    game.close()
    game = new_game(world=tmp_path / "a.world")
    assert sign_text(game.world, CELL) == "Zoë\nwas here"
    game.save()
    game.world.query(Sign)[0][1][0].text = "Gone"
    game.close()
    assert sign_text(new_game(world=tmp_path / "a.world").world, CELL) == "Gone"


@pytest.mark.parametrize("text", ["a\nb\nc\nd\ne", "a" * 41, 5, None])
def test_text_that_does_not_fit_is_refused_and_the_old_is_kept(text):
    sign = Sign("Old\r\nline\n")
    with pytest.raises(EcsworldError, match="A Sign"):
        sign.text = text
    assert sign.text == "Old\nline"


def test_a_plugins_own_sign_component_keeps_its_scenes_and_saves(new_game, tmp_path):
    (tmp_path / "shop.py").write_text(OWN_SIGN)
    (tmp_path / "scene.toml").write_text(
        '[[props]]\nmodel = "ecsworld:sheep"\nposition = [3, 3]\ncomponents.Sign = { words = "Wool", size = 2 }\n'
    )
    options = {"scene": tmp_path / "scene.toml", "plugins": [tmp_path / "shop.py"], "world": tmp_path / "a.world"}

    def own_signs(game):
        return [sign for _, (sign,) in game.world.query(game.world.resource(ComponentTypes)["Sign"])]

    game = new_game(**options)
    own_signs(game)[0].size = 3
    written(game, "Built in")
    game.close()
    game = new_game(**options)
    assert [(sign.words, sign.size) for sign in own_signs(game)] == [("Wool", 3)]
    assert sign_text(game.world, CELL) == "Built in"


def test_the_manuals_signpost(new_game, tmp_path):
    game = new_game(plugins=[saved(tmp_path / "posts.py", snippet("blocks.md", "def signpost"))])
    game.world.resource(Commands).run("/signpost 0 64 -3 To the mill")
    assert sign_text(game.world, CELL) == "To the mill"
