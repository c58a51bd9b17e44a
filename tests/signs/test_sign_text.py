"""The text on the board."""

import numpy as np
import pytest
from support import view

from ecsworld import BlockEntities, Blocks, Daytime
from ecsworld.blocks.ids import BlockIds
from ecsworld.components.signs import Sign
from ecsworld.signs.lettering import lettering, lines_of
from ecsworld.signs.sign_pass import SignPass
from ecsworld.signs.text_layers import MAX_TEXTS

WAYS = {"north": (0, 0, -1), "east": (1, 0, 0), "south": (0, 0, 1), "west": (-1, 0, 0)}


@pytest.fixture
def game(new_game):
    return new_game(size=(240, 160))


def put(game, cell=(0, 64, 0), block="sign[facing=south]"):
    """Returns the sign, which is blank, and the middle of its board."""
    game.voxels.set(cell, block)
    blocks = game.world.resource(BlockIds)
    board = np.reshape(blocks.states[blocks.id(block)].outline[-1], (2, 3))
    return game.world.get(game.world.resource(BlockEntities).at(cell, Sign()), Sign), cell + board.mean(axis=0)


def ink(game, sign, text, target, way=(0, 0, 1), distance=1.0):
    """Which pixels the text changes, and the pictures without and with it."""
    eye, sign.text = target + np.multiply(way, distance), ""
    blank = view(game, eye, target).astype(int)
    sign.text = text
    written = view(game, eye, target).astype(int)
    return np.abs(written - blank).max(axis=2) > 8, blank, written


@pytest.mark.parametrize("wall", ["false", "true"])
@pytest.mark.parametrize("facing", WAYS)
def test_the_text_reads_the_right_way_round_on_the_side_that_it_faces(game, facing, wall):
    game.voxels.set(np.subtract((0, 64, 0), WAYS[facing]), "glass")
    sign, board = put(game, block=f"sign[facing={facing},wall={wall}]")
    rows, columns = np.nonzero(ink(game, sign, "L", board, WAYS[facing])[0])
    assert rows.mean() > (rows.min() + rows.max()) / 2 + 1 and columns.mean() < (columns.min() + columns.max()) / 2 - 1
    assert not ink(game, sign, "L", board, WAYS[facing], -2)[0].any()


@pytest.mark.parametrize("text", ["Hi", "W" * 40, "\n".join(["Wg" * 20] * 4), "Å\ny\nÅ\ny"])
def test_any_text_stays_on_the_board(game, text):
    sign, board = put(game)
    mask, blank, _ = ink(game, sign, text, board)
    assert mask.sum() > 50 and (blank[mask][:, 0] > blank[mask][:, 1]).all(), "wood is redder than grass and sky"


@pytest.mark.parametrize("quality", ["low", "medium", "high"])
def test_it_shows_a_million_blocks_out_and_at_a_grazing_angle(new_game, quality):
    game = new_game(size=(240, 160), quality=quality)
    sign, board = put(game, (999_990, 64, -999_990))
    assert ink(game, sign, "HHHH", board)[0].sum() > 400
    assert ink(game, sign, "HHHH", board, (1, 0, 0.3))[0].sum() > 50


def test_a_wall_hides_it_and_glass_does_not(game):
    sign, board = put(game)
    game.voxels.set((0, 64, 1), "glass")
    assert ink(game, sign, "HHHH", board, distance=2)[0].any()
    game.voxels.set((0, 64, 1), "stone")
    assert not ink(game, sign, "HHHH", board, distance=2)[0].any()


def test_light_ink_on_a_dark_board_is_dim_at_night_and_lit_by_a_lantern(new_game):
    game = new_game(
        size=(240, 160), plugins=[lambda app: app.resource(Blocks).add("slate", shape="sign", texture="#181818")]
    )
    sign, board = put(game, block="slate[facing=south]")
    mask, blank, day = ink(game, sign, "HHHH", board)
    assert day[mask].mean() > blank[mask].mean() + 80
    game.world.resource(Daytime).hours = 0
    night = ink(game, sign, "HHHH", board)[2][mask].mean()
    game.voxels.set((1, 64, 1), "lantern")
    assert night < day[mask].mean() / 1.5 and view(game, np.add(board, (0, 0, 1)), board)[mask].mean() > night + 40


def test_the_text_turns_and_goes_with_its_block(game):
    sign, board = put(game)
    sign.text = "HHHH"
    view(game, np.add(board, (0, 0, 1)), board)
    game.voxels.set((0, 64, 0), "sign[facing=east]")
    assert (view(game, np.add(board, (1, 0, 0)), board)[60:100, 90:150].max(axis=2) < 50).sum() > 200
    game.voxels.set((0, 64, 0), "air")
    assert view(game, np.add(board, (1, 0, 0)), board)[60:100, 90:150].max(axis=2).min() > 90


def test_with_more_texts_than_layers_the_nearest_show(game):
    signs = [put(game, (number % 20 - 10, 64, -(number // 20) - 3))[0] for number in range(MAX_TEXTS + 40)]
    for number, sign in enumerate(signs):
        sign.text = str(number)
    sign, board = put(game)
    assert ink(game, sign, "HHHH", board)[0].sum() > 400
    layers = game.world.resource(SignPass)._layers.layers
    assert len({each.layer for each in layers.values()}) == len(layers) == MAX_TEXTS


def test_an_unchanged_frame_uploads_nothing(game, monkeypatch):
    sign, board = put(game)
    ink(game, sign, "HHHH", board)
    uploads = []
    monkeypatch.setattr(game.world.resource(SignPass)._buffer, "replace", uploads.append)
    game.screenshot()
    assert not uploads
    sign.text = "Other"
    game.screenshot()
    assert len(uploads) == 1


def test_a_long_line_wraps_on_to_spare_lines_only():
    text = "The road to the old mill is closed"
    assert len(lines_of(text)) == 2 and " ".join(lines_of(text)) == text
    assert lines_of("\n".join([text] * 4)) == [text] * 4


@pytest.mark.parametrize("text", ["é", "東京", "שלום", "\u200b", "\x00\t", "\ud800", "😀" * 40], ids=ascii)
def test_any_characters_make_a_picture(text):
    coverage = lettering(text)[0]
    assert coverage.any() == (text != "\u200b")
    assert not (coverage[0].any() or coverage[-1].any() or coverage[:, 0].any() or coverage[:, -1].any())
