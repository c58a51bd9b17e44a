"""A scene's [[structures]]."""

import pytest
from live_scenes import Live, prop
from manual import snippet

from ecsworld import Region
from ecsworld.voxel.storage.store import VoxelStore

FOREST = -72, -52
"""A wooded hillside, with seed 0."""


def hut(path, block="bricks"):
    """5 x 2 x 3: a floor, and on it stairs in the north-west corner and wool in the south-east."""
    region = Region((5, 2, 3), "air")
    region[:, 0] = block
    region[0, 1, 0], region[4, 1, 2] = "oak_stairs[facing=north]", "red_wool"
    region.save(path)
    return region


def structure(position, more="", file="hut.schem"):
    return f'[[structures]]\nfile = "{file}"\nposition = {list(position)}\n{more}\n'


def box(low, high, block):
    return f'[[blocks]]\nfrom = {list(low)}\nto = {list(high)}\nblock = "{block}"\n'


@pytest.fixture
def live(tmp_path, new_game):
    hut(tmp_path / "hut.schem")
    return Live(tmp_path, new_game)


def cells_of(game, block, about=(0, 0)):
    region = game.voxels.read((about[0] - 24, 50, about[1] - 24), (about[0] + 24, 110, about[1] + 24))
    return region.positions(region.mask(block))


@pytest.mark.parametrize(
    ("position", "more", "low"),
    [((14, 70, -1), "", (14, 70, -1)), ((16, 8), "", (14, 64, 7)), ((-7.5, 8.5), "sink = 1", (-10, 63, 7))],
)
def test_it_is_placed_by_its_low_corner_or_the_middle_of_its_floor(live, position, more, low):
    game = live.open(structure(position, more))
    floor = cells_of(game, "bricks")
    assert (floor[0], len(floor)) == (low, 15) and cells_of(game, "red_wool") == [(low[0] + 4, low[1] + 1, low[2] + 2)]
    assert not game.world.resource(VoxelStore).edits.unsaved


def test_it_turns_as_a_prop_does_with_its_stairs(live):
    game = live.open(
        structure((4, 70, 4), "rotation = 90") + prop("p", rotation=90) + prop("c", parent='"p"', position=[0, 0, -1])
    )
    assert live.place("c")[0] == -1, "a prop's north goes west"
    assert cells_of(game, "oak_stairs") == [(4, 71, 8)] and game.voxels.properties((4, 71, 8))["facing"] == "west"


@pytest.mark.parametrize(("carve", "left"), [("", "air"), ("carve = false", "stone")])
def test_its_empty_cells_clear_the_ground_unless_it_does_not_carve(live, carve, left):
    assert live.open(structure((4, 30, 4), carve)).voxels.get((6, 31, 5)) == left


def test_boxes_and_structures_are_written_in_the_files_order_and_stand_on_those_before(live):
    plinth, hole = box((2, 64, 2), (12, 66, 12), "stone"), box((7, 67, 7), (7, 67, 7), "air")
    floor = cells_of(live.open(plinth + structure((7, 7)) + hole), "bricks")
    assert {y for _, y, _ in floor} == {67} and len(floor) == 14
    assert not cells_of(live.open(structure((7, 7)) + plinth), "bricks")


def test_copies_each_stand_on_their_own_ground(live):
    game = live.open(
        box((12, 64, 2), (22, 65, 12), "stone") + structure((7, 7), "repeat = {count = [2, 1, 1], step = [10, 0, 0]}")
    )
    assert cells_of(game, "red_wool") == [(9, 65, 8), (19, 67, 8)]


def test_levelling_gives_it_flat_ground_until_it_is_removed(live):
    corners = (FOREST[0] - 12, 50, FOREST[1] - 12), (FOREST[0] + 12, 110, FOREST[1] + 12)
    game = live.open("# Bare.", terrain="default")
    bare = game.voxels.read(*corners)
    live.save(structure(FOREST, "level_ground = true"))
    floor = cells_of(game, "bricks", FOREST)
    assert {game.voxels.get((x, y - 1, z)) for x, y, z in floor} == {"grass"}
    assert {game.voxels.get((x, y + 2, z)) for x, y, z in floor} == {"air"}
    live.save("# Bare.")
    again = game.voxels.read(*corners)
    assert again.palette == bare.palette and (again.cells == bare.cells).all()


def test_it_follows_the_ground_that_a_prop_levels(live):
    game = live.open(structure((7, 7)) + prop(position=[7, 70, 7], level_ground="true", scale=[9, 0.1, 9]))
    assert cells_of(game, "red_wool") == [(9, 71, 8)]


def test_saving_the_file_reloads_it_and_a_broken_one_keeps_the_last(live, caplog):
    game, path = live.open(structure((4, 64, 4))), live.folder / "hut.schem"
    hut(path, "glass")
    live.wait()
    assert len(cells_of(game, "glass")) == 15 and not cells_of(game, "bricks")
    path.write_bytes(path.read_bytes()[:60])
    live.wait()
    assert len(cells_of(game, "glass")) == 15 and "structures[0].file" in live.pinned()
    hut(path)
    live.wait()
    assert len(cells_of(game, "bricks")) == 15 and not live.pinned()


def test_a_missing_file_shows_once_it_is_there(live, caplog):
    game = live.open("# Bare.")
    live.save(structure((4, 64, 4), file="hit.schem"))
    assert "Did you mean 'hut.schem'" in live.pinned()
    hut(live.folder / "hit.schem")
    live.wait()
    assert len(cells_of(game, "bricks")) == 15 and not live.pinned()


def test_a_vox_keeps_its_colours_and_a_windows_path_is_found(live):
    (live.folder / "new").mkdir()
    Region((1, 1, 1), "color_12ab34").save(live.folder / "new" / "thing.vox")
    assert live.open(structure((4, 64, 4), file="new\\Thing.vox")).voxels.get((4, 64, 4)) == "color_12ab34"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (structure((0, 0), "rotation = 45"), ":4: error: structures[0].rotation: Expected 0, 90, 180 or 270"),
        (structure((0, 255, 0)), ":3: error: structures[0].position: It would reach from y = 255 to y = 256"),
        (structure((0, 0), file="box.glb"), ":2: error: structures[0].file:"),
        (structure((0, 0), file="none.mts"), ":2: error: structures[0].file: There is no file 'none.mts'"),
        (structure((0, 0), "repeat = {count = [200, 1, 200], step = [9, 0, 9]}"), "10,000 is the most"),
        ('[[structures]]\nmodel = "hut.schem"', "Did you mean 'file'"),
    ],
)
def test_check_names_what_is_wrong_once(ecsworld, live, text, message):
    live.path.write_text(text)
    result = ecsworld("check", "scene.toml")
    assert result.status == 1 and result.err.count(message) == 1 and "1 error " in result.err, result.err


def test_the_manuals_castle_stands_turned_on_the_ground(live):
    hut(live.folder / "castle.schem")
    floor = cells_of(live.open(snippet("levels.md", "castle.schem")), "bricks", (40, -30))
    assert (floor[0], floor[-1]) == ((39, 64, -32), (41, 64, -28))
