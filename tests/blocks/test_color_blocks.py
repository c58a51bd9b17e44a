"""A colour is a block that needs no definition."""

import numpy as np
import pytest
from build_steps import build, run
from saved_worlds import opened

from ecsworld import Blocks, EcsworldError, Region, Voxels
from ecsworld.blocks import ids as ids_module
from ecsworld.blocks import texture_layers
from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.textures import BlockTextures
from ecsworld.components import Hotbar
from ecsworld.ecs.ownership import Ownership
from ecsworld.palette.catalogue import blocks_by_tab
from ecsworld.voxel.block_types.built_in import built_in_state
from ecsworld.voxel.block_types.colors import color_state
from ecsworld.voxel.block_types.definitions import block_type
from ecsworld.voxel.block_types.flattening import build_table
from ecsworld.voxel.block_types.states import states_of
from ecsworld.widgets.block_icons import block_icon

A, B = (3, 64, 3), (5, 64, 3)
PEACH = "color_ffd9a0"


def test_it_is_set_undone_and_picked_but_not_listed(game):
    listed, ids = list(game.world.resource(Blocks)), game.world.resource(BlockIds)
    build(game, "select 0 64 -3 0 66 -3", "set COLOR_FFD9A0", f"replace {PEACH} color_102030")
    assert game.voxels.state((0, 65, -3)) == "color_102030"
    build(game, "undo")
    game.tick()
    game.press("mouse_middle")
    game.tick()
    bar = game.world.get(game.player, Hotbar)
    assert bar.slots[bar.selected] == game.voxels.get((0, 65, -3)) == PEACH
    assert game.world.resource(Blocks)[PEACH].solid and list(game.world.resource(Blocks)) == listed
    assert PEACH not in blocks_by_tab(ids)["All"]
    assert run(game, "give color_000001").endswith("holds color_000001.")


@pytest.mark.parametrize("name", ["color_ffd9a", "color_ffd9a00", "color_ffd9ag", f"mod:{PEACH}", f"{PEACH}[lit=true]"])
def test_a_near_miss_is_no_block(name):
    assert built_in_state(name) is None
    with pytest.raises(EcsworldError, match="color_ffd9a"):
        BlockIds(Ownership()).id(name)


def test_its_icon_is_of_exactly_its_colour():
    icon = block_icon(built_in_state(PEACH), BlockTextures(), 48)
    assert icon[10, 24].tolist() == [0xFF, 0xD9, 0xA0, 255]


def test_its_rows_are_those_of_any_cube():
    layers = {"#102030": 7, "#405060": 2047}
    cubes = [states_of(block_type(f"cube{name}", {"texture": name}))[0] for name in layers]
    quick, plain = build_table(list(map(color_state, layers)), layers), build_table(cubes, layers)
    for field in set(quick._fields) - {"type_ids"}:
        assert np.array_equal(getattr(quick, field), getattr(plain, field)), field


def test_a_plugins_block_keeps_such_a_name_and_a_world_keeps_both(tmp_path):
    path = tmp_path / "w.world"
    with opened(path, lambda app: app.resource(Blocks).add(PEACH, "red", shape="slab")) as app:
        voxels = app.resource(Voxels)
        voxels.set(A, PEACH)
        voxels.set(B, f"ecsworld:{PEACH}")
        assert [voxels.get(A), voxels.get(B)] == [f"mod:{PEACH}", f"ecsworld:{PEACH}"]
    with opened(path) as app:
        assert [app.resource(Voxels).get(cell) for cell in (A, B)] == [f"mod:{PEACH}", PEACH]
        assert PEACH in app.resource(Blocks) and f"mod:{PEACH}" not in app.resource(Blocks)


def test_it_outlasts_the_plugin_that_named_it():
    ids = BlockIds(ownership := Ownership())
    with ownership.as_owner("mod"):
        number = ids.id(PEACH)
        ids.define(block_type(f"mod:{PEACH}", {"texture": "stone"}))
    assert ids.id(PEACH) != number
    ownership.revoke("mod")
    assert ids.id(PEACH) == number and str(ids.states[number]) == PEACH and not ids.states[number].type.placeholder


def test_a_palette_of_colours_renews_the_tables_once():
    ids = BlockIds(Ownership())
    before = ids.version
    numbers = {ids.id(f"color_{gray:02x}0000") for gray in range(255)}
    assert len(numbers) == 255 and ids.version == before + 1


def test_colours_share_layers_when_none_is_left_and_give_theirs_to_textures(monkeypatch):
    monkeypatch.setattr(texture_layers, "MAX_LAYERS", 4)
    ids = BlockIds(Ownership())
    blue, red, dark_red = map(ids.id, ("color_0000ff", "color_ff0000", "color_e00000"))

    def shown(number):
        return ids.layers.contents[ids.table.face_words[ids.table.first_face[number], 1] >> 21]

    assert list(map(shown, (blue, red, dark_red))) == ["#0000ff", "#ff0000", "#ff0000"]
    assert str(ids.states[dark_red]) == "color_e00000"
    ids.define(block_type("mod:rock", {"texture": "stone"}))
    assert list(map(shown, (ids["rock"], blue, red, dark_red))) == ["stone", "#0000ff", "#808080", "#808080"]
    assert ids.redefined == {red, dark_red}


def test_too_many_colours_are_refused_and_leave_room_for_blocks(monkeypatch):
    monkeypatch.setattr(ids_module, "MAX_COLORS", 256)
    ids = BlockIds(Ownership())
    first, *_ = [ids.id(f"color_{number:06x}") for number in range(256)]
    with pytest.raises(EcsworldError, match="256 colour blocks is the most"):
        ids.id(PEACH)
    ids.define(block_type("mod:rock", {"texture": "stone"}))
    assert ids.id("color_000000") == first


def test_each_new_colour_is_drawn(game):
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 65.5, -3))
    for channel, name in enumerate(("color_e01010", "color_10e010", "color_1010e0")):
        game.voxels.write((-1, 64, -3), Region((3, 3, 1), name))
        pixel = game.screenshot()[9, 16, :3].astype(int)
        assert pixel[channel] > 2 * np.delete(pixel, channel).max()
