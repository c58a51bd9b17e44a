"""Blocks that plugins add: their looks, their behaviour, and what becomes of them without the plugin."""

import numpy as np
import pytest
from block_steps import app_of, come_to_rest
from manual import snippet
from PIL import Image
from support import hold, middle, tap, view

from ecsworld import App, BlockEdit, Blocks, BlockUsed, Daytime, EcsworldError, Hud, Settings
from ecsworld.blocks.events import BlocksAboutToChange
from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.solids import Solids
from ecsworld.blocks.textures import BlockTextures, list_texture_packs
from ecsworld.components import Hotbar
from ecsworld.paths import HOME_VARIABLE
from ecsworld.sandbox import add_sandbox

pytestmark = pytest.mark.draws

AT = (0, 65, -3)


def png(path, color, size=16):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", size if isinstance(size, tuple) else (size, size), color).save(path, "PNG")
    return path


def seen(game, eye=(0.5, 65.5, -0.5), at=AT):
    return middle(view(game, eye, np.add(at, 0.5)), reach=1)


def hue(color):
    """The channels that stand out."""
    return "".join(name for name, part in zip("rgb", color, strict=True) if part > 0.6 * max(color))


def adding(*arguments, **options):
    return lambda app: app.resource(Blocks).add(*arguments, **options)


def click(game, button, target):
    game.teleport((0.5, 64, 0.5), look_at=target)
    tap(game, f"mouse_{button}")


@pytest.fixture(scope="module")
def app():
    app = App()
    add_sandbox(app)
    return app


def test_every_kind_of_texture_shows_on_its_face(new_game, tmp_path):
    png(tmp_path / "art" / "front.png", "red", 64)
    png(tmp_path / "plain.png", "cyan", 2)
    (tmp_path / "paint.py").write_text(
        "import numpy as np\nfrom ecsworld import Blocks\n"
        "def setup(app):\n"
        "    halves = np.zeros((32, 32, 3))\n"
        "    halves[:16, :, 2] = halves[16:, :, 1] = 1\n"
        "    faces = dict(south='art/front.png', east='yellow', top='grass_top', bottom=(0, 0, 0), side=halves)\n"
        "    app.resource(Blocks).add('box', faces)\n"
        "    app.resource(Blocks).add('plain')\n",
        encoding="utf-8",
    )
    game = new_game(plugins=[tmp_path / "paint.py"])
    game.voxels.set(AT, "box")
    assert game.voxels.get(AT) == "paint:box"
    assert [hue(seen(game, eye)) for eye in ((0.5, 65.5, -0.5), (3, 65.5, -2.5))] == ["r", "rg"]
    assert [hue(seen(game, (-1, 65.5, -2.5), (-0.5, y, -3))) for y in (65.25, 64.75)] == ["b", "g"]
    game.voxels.set(AT, "paint:plain")
    assert hue(seen(game)) == "gb"
    game.tick(15)
    png(tmp_path / "plain.png", "red", 8)
    game.tick(40)
    assert hue(seen(game)) == "r"


def test_a_block_with_no_bottom_shows_its_top_there(new_game):
    game = new_game(plugins=[lambda app: app.resource(Blocks).add("drum", {"top": "red", "side": "blue"})])
    game.voxels.set((0, 67, -3), "drum")
    assert hue(seen(game, (0.5, 65.7, -2.4), (0.5, 67, -2.5))) == "r"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"name": "a b"}, "letters, digits"),
        ({"name": "other:x"}, "letters, digits"),
        ({"texture": None}, r"no texture file .*x\.png"),
        ({"texture": "stnoe"}, "Did you mean 'stone'"),
        ({"texture": "#12"}, "A colour is"),
        ({"texture": 7}, "A colour is"),
        ({"texture": __file__}, "is not a PNG"),
        ({"texture": np.zeros((12, 12, 3))}, "12x12"),
        ({"texture": np.zeros((16, 16))}, "shape"),
        ({"texture": np.full((16, 16, 3), 255.0)}, "fractions from 0 to 1"),
        ({"texture": {"top": "red", "bottom": "red"}}, "needs west or side"),
        ({"texture": {"tpo": "red"}}, "Did you mean 'top'"),
        ({"light": 16}, "0 to 15"),
        ({"shape": "ball"}, "one of cube"),
        ({"shape": "plant", "orientation": "facing"}, "no orientation"),
        ({"sound": "metal"}, "one of stone"),
        ({"boxes": {"from": (0, 0, 0)}}, "boxes is a list"),
        ({"boxes": [{"from": 0, "to": (1, 1, 17)}]}, "within 0..16"),
        ({"on_use": lambda world: None}, r"function of \(world, position\)"),
        ({"on_tick": "explode"}, r"function of \(world, position\)"),
    ],
)
def test_a_mistake_is_named_and_adds_nothing(app, arguments, message):
    before = len(app.resource(BlockIds).states)
    with pytest.raises(EcsworldError, match=message):
        app.add_plugin(adding(**{"name": "x", "texture": "red", **arguments}), "mod")
    assert len(app.resource(BlockIds).states) == before


def test_the_public_face_has_names_and_no_numbers(app):
    blocks = app.resource(Blocks)
    app.add_plugin(adding("pane", "blue_glass", sound="glass", light=3), "glazier")
    assert [name for name in dir(blocks) if not name.startswith("_")] == ["add", "add_family", "extend"]
    assert "glazier:pane" in list(blocks) and "pane" in blocks and "nothing" not in blocks
    assert (blocks["pane"].name, blocks["pane"].light, blocks["pane"].solid) == ("glazier:pane", 3, True)
    assert app.resource(BlockIds).type("pane").draw == "blended"
    app.remove_plugin("glazier")
    assert "pane" not in blocks and "glazier:pane" not in list(blocks)


def test_saved_text_keeps_its_id_whatever_comes_and_goes(app):
    ids, saved = app.resource(BlockIds), ("late:ramp[facing=east,half=top]", "late:ramp[facing=north]", "late:ramp")
    numbers = [ids.id_or_placeholder(text) for text in saved]

    def texts():
        return tuple(str(ids.states[number]) for number in numbers)

    assert texts() == saved and [ids.id(text) for text in saved] == numbers
    sizes = []
    for orientation, expected in (("stairs", saved[:2] + saved[1:2]), (None, saved[2:] * 3)) * 2:
        app.add_plugin(adding("ramp", "red", orientation=orientation), "late")
        assert texts() == expected and not ids.type("ramp").placeholder
        app.remove_plugin("late")
        assert texts() == expected and ids.type("ramp").placeholder
        sizes.append((len(ids.states), len(ids.layers)))
    assert len(set(sizes)) == 1


def test_a_block_is_a_placeholder_without_its_plugin_and_comes_back_changed(game):
    app, solids, region = app_of(game), game.world.resource(Solids), (0.1, 65.1, -2.9, 0.9, 65.9, -2.1)
    app.add_plugin(adding("lamp", "lime", light=15, orientation="facing"), "mod")
    game.voxels.set(AT, "mod:lamp[facing=west]")
    assert (hue(seen(game)), game.voxels.light((0, 65, -1))[1]) == ("g", 13)
    app.remove_plugin("mod")
    red, green, blue = seen(game)
    assert green < min(red, blue)  # Pink and black stripes.
    assert (game.voxels.state(AT), game.voxels.light((0, 65, -1))[1]) == ("mod:lamp[facing=west]", 0)
    assert len(solids.boxes(region)) == 1
    app.add_plugin(adding("lamp", "blue", light=9, orientation="facing", solid=False), "mod")
    assert (hue(seen(game)), game.voxels.light((0, 65, -1))[1]) == ("b", 7)
    assert (game.voxels.state(AT), solids.boxes(region)) == ("mod:lamp[facing=west]", [])


def test_behaviour_follows_the_player_and_a_usable_block_takes_the_click(new_game):
    log = []

    def mod(app):
        names = ("on_use", "on_break", "on_place")
        hooks = {name: lambda world, at, name=name: log.append((name, at)) for name in names}
        app.resource(Blocks).add("bell", "gold", **hooks)
        app.on(BlockUsed, log.append)

    game, cell = new_game(plugins=[mod]), (0, 64, -2)
    game.world.get(game.player, Hotbar).slots[0] = "bell"
    click(game, "right", (0.5, 64, -1.5))
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 65, -1.5))
    game.press("mouse_right")
    game.tick()
    game.teleport((0.5, 64, 0.5), look_at=(3.5, 64, 0.5))
    game.tick(20)
    game.release("mouse_right")
    assert log == [("on_place", cell), ("on_use", cell), BlockUsed(cell, "mod:bell")]
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 65, -1.5))
    hold(game, "shift", "mouse_right", ticks=1)
    game.voxels.set((0, 65, -2), "air")
    click(game, "left", (0.5, 64.5, -1))
    assert log[3:] == [("on_place", (0, 65, -2)), ("on_break", cell)]


def test_an_edit_can_be_cancelled_and_one_that_is_not_is_told_whole(new_game):
    asked, done = [], []

    def guard(app):
        app.on(BlockEdit, lambda edit: edit.cancel() if edit.position[0] > 1 else None)
        app.on(BlockEdit, lambda edit: asked.append((edit.action, edit.block, edit.cancelled)))
        app.on(BlocksAboutToChange, lambda edited: done.append(edited.changes))

    game = new_game(plugins=[guard])
    game.world.get(game.player, Hotbar).slots[0] = "bricks"
    game.voxels.set((0, 64, -2), "oak_log[axis=x]")
    game.voxels.set((0, 65, -2), "torch")
    for button, target in (("left", (2.5, 64, 0.5)), ("right", (2.5, 64, 0.5)), ("left", (0.5, 64.5, -1))):
        click(game, button, target)
    assert asked == [("break", "grass", True), ("place", "bricks", True), ("break", "oak_log", False)]
    assert [game.voxels.get((2, y, 0)) for y in (63, 64)] == ["grass", "air"]
    assert done == [(((0, 64, -2), "oak_log[axis=x]", "air"), ((0, 65, -2), "torch[facing=up]", "air"))]


def test_a_pack_applies_at_once_in_part_and_at_mixed_sizes(game, tmp_path, monkeypatch, caplog):
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path))
    pack = tmp_path / "texture_packs" / "Bright"
    png(pack / "STONE.PNG", "red", 128)
    png(pack / "blocks" / "dirt.png", "blue", 4)
    png(pack / "bricks.png", "blue", (16, 48))
    (pack / "clay.png").write_bytes(png(pack / "clay.png", "blue").read_bytes()[:50])
    assert list_texture_packs() == ["Bright"]

    def looks():
        return [game.voxels.set(AT, name) or seen(game) for name in ("stone", "dirt", "bricks", "clay", "oak_planks")]

    before = looks()
    game.world.resource(Settings).texture_pack = "bright"
    after = looks()
    assert [hue(color) for color in after[:2]] == ["r", "b"]
    assert np.allclose(after[2:], before[2:], atol=2)
    assert ["bricks.png is 16x48" in caplog.text, "clay.png" in caplog.text, len(caplog.records)] == [True, True, 2]
    game.world.resource(Settings).texture_pack = ""
    assert np.array_equal(looks(), before)


def test_a_pack_redraws_the_shadows(new_game, tmp_path):
    Image.new("RGBA", (16, 16)).save(tmp_path / "oak_leaves.png")
    game = new_game(quality="medium")
    game.world.resource(Daytime).hours = 12
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 64, -1))
    game.voxels.fill((-6, 68, -6), (6, 69, 6), "oak_leaves")
    shaded = game.screenshot().mean()
    game.world.resource(Settings).texture_pack = str(tmp_path)
    assert game.screenshot().mean() > shaded + 10


def test_a_pack_by_path_may_be_huge_or_deep_grey_and_a_wrong_one_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path))
    textures = BlockTextures()
    png(tmp_path / "pack" / "stone.png", "red", 1024)
    Image.fromarray(np.full((8, 8), 0x8000, np.uint16)).save(tmp_path / "pack" / "dirt.png")
    assert textures.use_pack(str(tmp_path / "pack")) == []
    assert textures.pixels("stone").shape == (512, 512, 4)
    assert textures.pixels("dirt")[0, 0].tolist() == [128, 128, 128, 255]
    png(tmp_path / "texture_packs" / "holiday" / "beach.png", "red")
    assert "Did you mean 'holiday'" in textures.use_pack("holliday")[0]
    assert "no PNG named like a texture" in textures.use_pack("holiday")[0]
    assert textures.pixels("stone").shape == (16, 16, 4)


def test_the_manuals_programs(new_game, tmp_path):
    programs = snippet("blocks.md", "bell"), snippet("blocks.md", "balloon"), snippet("blocks.md", "protect")
    paths = [tmp_path / f"{name}.py" for name in ("bells", "balloons", "forestry")]
    for path, program in zip(paths, programs, strict=True):
        path.write_text(program, encoding="utf-8")
    game = new_game(plugins=paths)
    for block, button in (("bell", "right"), ("oak_log", "left")):
        game.voxels.set(AT, block)
        click(game, button, (0.5, 65.5, -2))
    said = [message.text for message in game.world.resource(Hud).messages]
    assert said[-2:] == [f"Ding, at {AT}", "Leave the trees alone."] and game.voxels.get(AT) == "oak_log"
    game.voxels.set((4, 68, 4), "marble")
    game.voxels.set((4, 64, 4), "balloon")
    come_to_rest(game)
    assert [game.voxels.get((4, y, 4)) for y in (64, 67)] == ["air", "balloons:balloon"]


def test_a_world_saved_without_the_plugin_keeps_its_blocks(new_game, tmp_path):
    def mod(app):
        app.resource(Blocks).add("crate", "red", orientation="axis")

    for plugins, defined in (([mod], True), ([], False), ([mod], True)):
        game = new_game(plugins=plugins, world=tmp_path / "w.world")
        if game.voxels.get(AT) == "air" and defined:
            game.voxels.set(AT, "crate[axis=z]")
            game.voxels.set((1, 64, -3), "bricks")
        elif not defined:
            game.voxels.set((1, 64, -3), "stone")  # So that its chunk is written again.
        assert (game.voxels.state(AT), "crate" in game.world.resource(Blocks)) == ("mod:crate[axis=z]", defined)
        under = game.voxels.get((1, 64, -3))
        game.close()
    assert under == "stone"
