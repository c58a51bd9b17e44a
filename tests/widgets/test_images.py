"""What an Image shows."""

import numpy as np
import PIL.Image
import pytest

from ecsworld import Blocks, EcsworldError, Screens
from ecsworld.props.models.bundled import bundled_model
from ecsworld.ui.canvas import Canvas
from ecsworld.widgets import Column, Grid, Image, Scroll
from ecsworld.widgets.model_picture import model_picture

RED, BLUE = (255, 0, 0), (0, 0, 255)
FLAG = np.array([[RED, RED], [BLUE, BLUE], [BLUE, BLUE]], np.uint8)


@pytest.fixture
def game(new_game):
    return new_game(terrain="void", size=(320, 180), plugins=[lambda app: app.resource(Blocks).add("ruby", "#ff0000")])


def shown(game, widget):
    screens = game.world.resource(Screens)
    screens.close()
    screens.open(widget)
    return game.screenshot(hud=True)


def area(pixels, color):
    return (pixels == color).all(axis=2).sum()


@pytest.mark.parametrize("source", [FLAG, FLAG / 255, FLAG.astype(int), PIL.Image.fromarray(FLAG)])
def test_an_array_keeps_its_shape_and_its_hard_edges(game, source):
    pixels = shown(game, Image(source, width=20))
    assert (area(pixels, RED), area(pixels, BLUE)) == (200, 400)
    assert np.nonzero((pixels == RED).all(axis=2))[0].max() < np.nonzero((pixels == BLUE).all(axis=2))[0].min()


def test_an_array_that_changes_is_followed_and_does_not_fill_the_atlas(game):
    array = FLAG.copy()
    shown(game, Column(lambda world: Image(array, width=20)))
    sprites = len(game.world.resource(Canvas)._sprites)
    for level in range(5):
        array[:] = level, 200, 0
        assert area(game.screenshot(hud=True), (level, 200, 0)) == 600
    assert len(game.world.resource(Canvas)._sprites) == sprites


def test_a_file_is_found_beside_its_plugin(new_game, tmp_path):
    PIL.Image.fromarray(FLAG).resize((400, 600), PIL.Image.Resampling.NEAREST).save(tmp_path / "flag é.png")
    (tmp_path / "shop.py").write_text(
        "from ecsworld import Screens\nfrom ecsworld.widgets import Image\n"
        "def setup(app): app.resource(Screens).open(Image('flag é.png', height=60))",
        "utf-8",
    )
    assert area(new_game(size=(320, 180), plugins=[tmp_path / "shop.py"]).screenshot(hud=True), BLUE) == pytest.approx(
        1600, rel=0.1
    )


def test_a_block_and_a_model(game):
    assert area(shown(game, Image("ruby", width=40)), RED) > 200
    assert (shown(game, Image("ecsworld:sheep", width=80))[60:120, 130:190].min(axis=2) > 150).sum() > 300


def test_a_models_picture_is_solid_upright_and_fills_its_frame():
    solid = model_picture(bundled_model("ecsworld:lantern_post"), 200)[..., 3] > 0
    assert solid[2:-2].any(axis=1).all() and solid.any(axis=0).sum() < 120


def test_a_scroll_cuts_off_what_is_outside_it(game):
    assert area(shown(game, Scroll(Image(FLAG, width=40), height=30)), BLUE) == 40 * 10


def test_more_pictures_than_the_atlas_holds_leave_the_game_running(new_game):
    game = new_game(terrain="void", size=(640, 360))
    images = [Image(np.full((130, 130, 3), RED, np.uint8), width=300, height=300) for _ in range(2)]
    canvas = game.world.resource(Canvas)

    def flood():
        for number in range(8):
            canvas.image(0, 0, 1, 1, number, lambda: np.zeros((2000, 2000, 4), np.uint8))

    assert 0 < len(canvas.record(flood)) <= 4
    assert area(shown(game, Grid(images)), RED) == 2 * 300 * 300


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("stoen", "Did you mean 'stone'"),
        ("gone.png", "gone.png"),
        ("ecsworld:shep", "built-in models are"),
        (np.zeros((4, 4, 2)), "height, width, 3"),
        (7, "a file, an array"),
    ],
)
def test_a_bad_source_is_named(game, source, message):
    with pytest.raises(EcsworldError, match=message):
        shown(game, Image(source))
