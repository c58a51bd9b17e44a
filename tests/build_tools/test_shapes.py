"""Selecting, and the commands that fill a shape."""

import itertools
import math

import pytest
from build_steps import box, build, cells_of, ids_in, run

from ecsworld import Blocks, Commands, EcsworldError
from ecsworld.components import Player
from ecsworld.components.build_tools import BlockSelection
from ecsworld.testing import Game

LOW, HIGH = (-20, 40, -20), (40, 100, 40)
SELECT = "select 12 70 -2 18 74 3"
BOX, INSIDE = box((12, 70, -2), (18, 74, 3)), box((13, 71, -1), (17, 73, 2))


@pytest.fixture(scope="module")
def shared():
    with Game(terrain="flat", radius=2, size=(32, 18), draw=False) as game:
        game.settle()
        yield game


@pytest.fixture
def game(shared):
    """Undo must leave it as it was."""
    shared.teleport((0.5, 80, 0.5), look_at=(0.5, 81, -9))
    before = ids_in(shared, LOW, HIGH)
    yield shared
    build(shared, "undo 1000", "deselect")
    assert (ids_in(shared, LOW, HIGH) == before).all()


def ball(radius, centre=(0, 80, 0)):
    return {cell for cell in box((-9, 71, -9), (9, 89, 9)) if math.dist(cell, centre) <= radius + 0.5}


def shell(cells, axes=(0, 1, 2)):
    def beside(cell):
        return {tuple(at + step * (n == axis) for n, at in enumerate(cell)) for axis in axes for step in (-1, 1)}

    return {cell for cell in cells if not beside(cell) <= cells}


def tube(radius, heights):
    return {(x, y, z) for x, _, z in ball(radius) for y in heights}


@pytest.mark.parametrize(
    ("line", "cells"),
    [
        ("//set bricks", BOX),
        ("SET minecraft:Bricks", BOX),
        ("walls bricks", BOX - box((13, 70, -1), (17, 74, 2))),
        ("//faces bricks", BOX - INSIDE),
        ("hollow bricks", BOX - INSIDE),
        ("fill 12 70 -2 18 74 3 bricks outline", BOX - INSIDE),
        ("replace air bricks", BOX),
        ("setblock 3 70 ~2 bricks", {(3, 70, 2)}),
        ("sphere bricks 0", {(0, 80, 0)}),
        ("sphere bricks 4", ball(4)),
        ("sphere bricks 2.5 1 82 -1", ball(2.5, (1, 82, -1))),
        ("//hsphere bricks 5", shell(ball(5))),
        ("//sphere -h bricks 5", shell(ball(5))),
        ("sphere bricks 3,0,3", tube(3, [80])),
        ("cylinder bricks 3", tube(3, [80])),
        ("//cyl bricks 4 3", tube(4, [80, 81, 82])),
        ("//cyl bricks 4 -2", tube(4, [79, 80])),
        ("//hcyl bricks 4 2", shell(tube(4, [80, 81]), (0, 2))),
    ],
)
def test_a_command_fills_its_shape_in_one_step(game, line, cells):
    run(game, SELECT, line)
    assert cells_of(game, "bricks") == cells
    assert run(game, "undo") == "Undid filling with bricks." and not cells_of(game, "bricks")
    assert run(game, "redo") == "Redid filling with bricks." and cells_of(game, "bricks") == cells


@pytest.mark.parametrize("corners", ["0 70 0 0 70 0", "0 70 0 1 72 9", "0 70 0 9 70 9", "0 70 0 2 71 1"])
def test_a_thin_box_is_all_faces(game, corners):
    run(game, f"select {corners}", "faces bricks")
    assert cells_of(game, "bricks") == box((0, 70, 0), tuple(map(int, corners.split()[3:])))


@pytest.mark.parametrize("end", [(35, 90, -7), (-15, 70, -15), (0, 99, 0), (0, 70, 0), (-3, 66, 38)])
def test_a_line_joins_the_corners_with_no_gap(game, end):
    build(game, "select 0 70 0 {} {} {}".format(*end), "line bricks")
    axis = max(range(3), key=lambda n: abs(end[n] - (0, 70, 0)[n]))
    cells = sorted(cells_of(game, "bricks"), key=lambda cell: cell[axis])
    assert {cells[0], cells[-1]} == {(0, 70, 0), end}
    for a, b in itertools.pairwise(cells):
        assert b[axis] - a[axis] == 1 and math.dist(a, b) < 2
    build(game, "line glass 1")
    near = {cell for x, y, z in cells for cell in box((x - 1, y - 1, z - 1), (x + 1, y + 1, z + 1))}
    assert cells_of(game, "glass") == {cell for cell in near if any(math.dist(cell, it) < 1.5 for it in cells)}


def test_hollow_leaves_a_shell_of_what_is_there(game):
    assert run(game, SELECT, "set bricks", "hollow") == "Hollowed out 60 blocks."
    assert cells_of(game, "bricks") == BOX - INSIDE
    assert "thick enough" in run(game, "hollow")
    run(game, "sphere stone_bricks 6", "select -8 72 -8 8 88 8", "hollow 2 glass")
    once = ball(6) - shell(ball(6))
    assert cells_of(game, "glass") == once - shell(once)


def test_a_round_shape_is_cut_off_at_the_top_of_the_world(game):
    assert run(game, "sphere bricks 1 0 255 0") == "Filled 14 blocks with bricks."


@pytest.mark.parametrize(
    ("mix", "shares"),
    [
        ("70%bricks,30%glass", {"bricks": 0.7, "glass": 0.3}),
        ("bricks, glass", {"bricks": 0.5, "glass": 0.5}),
        ("3% bricks , 1% glass", {"bricks": 0.75, "glass": 0.25}),
        ("80%bricks,glass,clay", {"bricks": 0.8, "glass": 0.1, "clay": 0.1}),
        ("0%bricks,oak_stairs[facing=east, half=top],clay", {"bricks": 0, "oak_stairs": 0.5, "clay": 0.5}),
    ],
)
def test_a_mix_has_its_shares(game, mix, shares):
    for line in (f"set {mix}", f"fill 0 70 0 19 89 19 {mix}"):
        build(game, "select 0 70 0 19 89 19", line)
        assert {name: len(cells_of(game, name)) / 8000 for name in shares} == pytest.approx(shares, abs=0.02)


@pytest.mark.parametrize(
    ("line", "row"),
    [
        ("replace clay", "clay clay clay air"),
        ("replace oak_log clay", "clay clay glass air"),
        ("replace oak_log[axis=x] clay", "clay oak_log glass air"),
        ("//rep glass, air clay", "oak_log oak_log clay clay"),
        ("replace !oak_log clay", "oak_log oak_log clay clay"),
        ("fill 0 70 0 3 70 0 clay replace", "clay clay clay clay"),
        ("fill 0 70 0 3 70 0 clay destroy", "clay clay clay clay"),
        ("fill 0 70 0 3 70 0 clay replace minecraft:glass", "oak_log oak_log clay air"),
        ("fill 0 70 0 3 70 0 clay glass", "oak_log oak_log clay air"),
        ("fill 0 70 0 3 70 0 clay keep", "oak_log oak_log glass clay"),
        ("fill -1 69 -1 2 71 1 clay hollow", "air air clay air"),
        ("fill -1 69 -1 2 71 1 clay outline", "oak_log oak_log clay air"),
        ("setblock 0 70 0 clay keep", "oak_log oak_log glass air"),
    ],
)
def test_only_the_blocks_named_are_replaced(game, line, row):
    run(game, "setblock 0 70 0 oak_log[axis=x]", "setblock 1 70 0 oak_log", "setblock 2 70 0 glass")
    run(game, "select 0 70 0 3 70 0", line)
    assert [game.voxels.get((x, 70, 0)) for x in range(4)] == row.split()


@pytest.mark.parametrize(
    ("typed", "state"),
    [
        ("minecraft:grass_block[snowy=false]", "grass"),
        ("oak_fence_gate[in_wall=false,powered=false]", "oak_gate[facing=north,open=false]"),
        ("minecraft:red_stained_glass", "red_glass"),
        ("oak_stairs[facing=east,waterlogged=false]", "oak_stairs[facing=east]"),
        ("stone_slab[type=top]", "stone_slab[half=top]"),
        ("stripped_oak_wood[axis=z]", "stripped_oak_log[axis=z]"),
    ],
)
def test_minecrafts_names_are_understood(game, typed, state):
    run(game, f"setblock 0 70 0 {typed}")
    assert game.voxels.state((0, 70, 0)) == state
    assert run(game, f"give {typed}").endswith(f"holds {state.partition('[')[0]}.")


@pytest.mark.parametrize(
    ("lines", "corners"),
    [
        (["pos1", "pos2 ~3 ~1 ~"], ((0, 80, 0), (3, 81, 0))),
        (["select 5 70 5 0 72 0", "expand 2"], ((5, 70, 5), (0, 72, -2))),
        (["select 5 70 5 0 72 0", "expand 2 1 right"], ((7, 70, 5), (-1, 72, 0))),
        (["select 5 70 5 0 72 0", "expand vert"], ((5, 0, 5), (0, 255, 0))),
        (["select 5 70 5 0 72 0", "contract 9 d"], ((5, 70, 5), (0, 70, 0))),
        (["select 5 70 5 0 72 0", "shift west 3"], ((2, 70, 5), (-3, 72, 0))),
    ],
)
def test_the_selection_is_set_and_adjusted(game, lines, corners):
    run(game, *lines)
    assert game.world.get(game.player, BlockSelection) == BlockSelection(*corners)
    run(game, "select")
    assert game.world.try_get(game.player, BlockSelection) is None


@pytest.mark.parametrize(
    ("yaw", "pitch", "word", "cell"),
    [
        (80, 0, "", (-1, 70, 0)),
        (-100, 30, "me", (1, 70, 0)),
        (530, -60, "", (0, 70, 1)),
        (90, -80, "", (0, 69, 0)),
        (90, 80, "forward", (-1, 70, 0)),
        (90, 0, "left", (0, 70, 1)),
        (0, 0, "b", (0, 70, 1)),
    ],
)
def test_directions_follow_the_look(game, yaw, pitch, word, cell):
    player = game.world.get(game.player, Player)
    player.yaw, player.pitch = yaw, pitch
    run(game, "select 0 70 0 0 70 0", f"shift 1 {word}")
    assert game.world.get(game.player, BlockSelection).first == cell


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["set stone"], "Nothing is selected"),
        (["pos1", "copy"], "second corner"),
        (["select 0 0 0"], "two corners"),
        (["select 0 0 0 0 256 0"], "y = 256 is out of range"),
        (["select 0 0 0 400 200 400", "set stone"], "401 x 201 x 401"),
        (["select 0 0 0 9999999 9 9999999", "walls stone"], "512 a side"),
        (["select 0 0 0 9999999 9 9999999", "line stone"], "512 a side"),
        (["sphere stone 200"], "8,000,000 in all"),
        (["sphere stone -1"], "out of range"),
        (["sphere stone 2 0 300 0"], "out of range"),
        (["sphere stone 2,3"], "or 3 with commas"),
        (["cylinder stone 3 0"], "cannot be 0"),
        (["cylinder stone 3 99999999"], "512 a side"),
        ([SELECT, "set 70%stone,30%gravvel"], "Did you mean 'gravel'"),
        ([SELECT, "set x%stone"], "A share is a number"),
        ([SELECT, "set 0%stone"], "is 0%"),
        ([SELECT, "set oak_log[axs=x]"], "no state called 'axs'"),
        ([SELECT, "replace 5%stone dirt"], "no shares"),
        ([SELECT, "replace"], "Give the blocks"),
        ([SELECT, "hollow 99"], "from 1 to 16"),
        ([SELECT, "stack 2 nroth"], "Did you mean 'north'"),
        ([SELECT, "move 2 nroth"], "Did you mean 'north'"),
        ([SELECT, "stack 99 up"], "y = 569 is out of range"),
        ([SELECT, "stack 999999999999 east"], "2,048 a side"),
        ([SELECT, "move 71 down"], "y = -1 is out of range"),
        ([SELECT, "move 40000000 east"], "The world ends"),
        ([SELECT, "copy", "paste 0 254 0"], "y = 258 is out of range"),
        ([SELECT, "copy", "rotate 45"], "steps of 90"),
        (["fill 0 70 0 1 71 1 stone keep dirt"], "more than it takes"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(game, lines, message):
    with pytest.raises(EcsworldError, match=message):
        run(game, *lines)
    assert run(game, "undo") == "Nothing to undo."


@pytest.mark.parametrize(
    ("line", "offer"),
    [
        ("//set 70%stone, 30%grav", "//set 70%stone, 30%gravel"),
        ("/set oak_stairs[facing=east,half=top],cobb", "/set oak_stairs[facing=east,half=top],cobblestone"),
        ("/set dirt,oak_log[", "/set dirt,oak_log[axis=x]"),
        ("/replace !san", "/replace !sand"),
        ("/fill 0 0 0 1 1 1 stone,dirt ke", "/fill 0 0 0 1 1 1 stone,dirt keep"),
        ("/stack -a 3 no", "/stack -a 3 north"),
    ],
)
def test_tab_completes_the_last_entry(game, line, offer):
    assert offer in game.world.resource(Commands).complete(line)


def test_other_spellings_stay_out_of_the_help(game):
    listed = {line.partition("\t")[0] for line in run(game, "help").splitlines()}
    assert {"/set", "/cylinder"} < listed and not listed & {"/cyl", "/hsphere", "/sel"}
    assert run(game, "help cyl").startswith("/cyl <block> <radius> [height] [at: x y z] [-h]")


def test_the_selection_is_saved(new_game, tmp_path):
    game = new_game(world=tmp_path / "a.world")
    answer = run(game, SELECT, "size")
    game.close()
    assert answer == "The selection is 7 x 5 x 6, which is 210 blocks, from 12, 70, -2 to 18, 74, 3."
    assert run(new_game(world=tmp_path / "a.world"), "size") == answer


def test_a_plugins_names_win(new_game):
    def mod(app):
        app.resource(Commands).add(lambda: "Mine", "set")
        app.resource(Commands).add(lambda: "Mine", "cyl")
        app.resource(Blocks).add("grass_block", "green")
        app.resource(Blocks).add("chest", "brown")

    game = new_game(plugins=[mod])
    assert run(game, "set") == run(game, "//cyl") == "Mine"
    run(game, "setblock 0 70 0 grass_block", "setblock 1 70 0 chest", "setblock 2 70 0 ecsworld:chest")
    run(game, "select 0 70 0 2 70 0", "copy", "rotate 180", "paste 0 72 0")
    assert [game.voxels.get((x, 72, 0)) for x in (2, 1, 0)] == ["mod:grass_block", "mod:chest", "ecsworld:chest"]
