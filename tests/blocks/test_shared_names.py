"""A user's block may have the name of one in the building set."""

import pytest
from saved_worlds import opened

from ecsworld import App, BlockEntities, Blocks, Voxels
from ecsworld.blocks.ids import BlockIds
from ecsworld.sandbox import add_sandbox
from ecsworld.voxel.storage.store import VoxelStore

A, B = (3, 64, 3), (5, 64, 3)


def own_chest(app):
    app.resource(Blocks).add("chest", "spruce_planks")


def test_the_plugins_block_gets_the_short_name_and_both_survive_a_copy(tmp_path):
    with opened(tmp_path / "w.world", own_chest) as app:
        voxels, blocks = app.resource(Voxels), app.resource(Blocks)
        voxels.set(A, "chest")
        voxels.set(B, "ecsworld:chest[facing=east]")
        voxels.write((3, 70, 3), voxels.read(A, B).rotated(2))
        assert [voxels.state((x, 70, 3)) for x in (3, 5)] == ["ecsworld:chest[facing=west]", "mod:chest"]
        assert {"ecsworld:chest", "mod:chest", "oak_door"} <= set(blocks) and "chest" not in list(blocks)
        assert all(blocks[name].name == name for name in blocks)


def test_each_stays_itself_with_its_data_as_the_plugin_comes_and_goes(tmp_path):
    path, also = tmp_path / "w.world", ["block_ticks"]
    with opened(path, also=also) as app:
        app.resource(Voxels).set(B, "chest")
        app.resource(BlockEntities).at(B)
    with opened(path, own_chest, also=also) as app:
        entity = app.resource(BlockEntities).find(B)
        app.resource(Voxels).set(A, "chest")
        app.resource(Voxels).set_properties(B, facing="south")
        assert app.resource(Voxels).get(B) == "ecsworld:chest" and app.resource(BlockEntities).at(B) == entity
    with opened(path, also=also) as app:
        assert [app.resource(Voxels).state(cell) for cell in (A, B)] == ["mod:chest", "chest[facing=south]"]
        assert app.resource(BlockEntities).find(B) is not None


def test_a_scripts_block_has_no_prefix_and_is_still_its_own():
    add_sandbox(app := App())
    blocks = app.resource(Blocks)
    assert blocks.add("ladder", "red") == "ladder"
    assert (blocks["ladder"].shape, blocks["ecsworld:ladder"].shape) == ("cube", "ladder")
    app.close()


@pytest.mark.parametrize("name", ["stone", "lamp"])
def test_a_basic_block_keeps_its_name(tmp_path, name):
    with opened(tmp_path / "w.world", lambda app: app.resource(Blocks).add(name, "red")) as app:
        assert app.resource(Blocks)[name].name == name


def test_a_missing_scripts_block_does_not_turn_into_the_built_in(game):
    ids = game.world.resource(BlockIds)
    game.world.resource(VoxelStore).set(A, ids.id_or_placeholder("chest"))
    game.voxels.set(B, "ecsworld:chest")
    game.voxels.write((3, 70, 3), game.voxels.read(A, B))
    assert [ids.type(game.voxels.state((x, 70, 3))).placeholder for x in (3, 5)] == [True, False]
