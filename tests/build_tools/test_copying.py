"""Copying, turning, stacking and moving blocks with their states and data."""

from dataclasses import dataclass, field

import numpy as np
import pytest
from block_steps import app_of
from build_steps import build, cells_of, ids_in, run
from manual import saved
from plugin_steps import poll_files

from ecsworld import BlockEntities, Blocks, BlockTicks, EcsworldError, Entity, Region, Vec3
from ecsworld.build_tools.tools import BuildTools
from ecsworld.components import AtBlock, Light, Name, Parent, Player, Transform
from ecsworld.components.build_tools import BlockClipboard, BlockSelection, PasteTarget
from ecsworld.core.component_types import ComponentTypes
from ecsworld.core.stash import EntityStash

LOW, HIGH = (-20, 60, -20), (50, 90, 50)
SELECT = "select 14 70 14 17 71 16"


@dataclass
class Chest:
    items: list[str] = field(default_factory=list)
    label: Entity | None = None
    twin: Entity | None = None


@dataclass
class Spilled:
    items: list[str] = field(default_factory=list)


def mod(app):
    app.add_resource(spilled := Spilled())
    app.add_component(Chest)
    app.on_add(Chest, lambda world, entity, chest: world.spawn(Light(), Transform(), Parent(entity)))
    app.on_remove(Chest, lambda world, entity, chest: spilled.items.extend(chest.items))
    app.resource(Blocks).add("safe", "brown")
    app.resource(Blocks).add("timer", "blue", on_tick=lambda world, cell: None)


@pytest.fixture
def game(new_game, tmp_path):
    return new_game(plugins=[mod], world=tmp_path / "a.world", radius=2)


def add_safe(game, cell, *items):
    game.voxels.set(cell, "safe")
    entity = game.world.resource(BlockEntities).at(cell, chest := Chest([*items]))
    chest.label = game.world.spawn(Name("label"), Transform((0, 1, -0.5)), Parent(entity))
    return entity


def contents(game):
    """By cell. It checks that each is whole."""
    game.tick()
    world, found = game.world, {}
    for entity, (at, chest, transform) in world.query(AtBlock, Chest, Transform):
        assert game.voxels.get(at.position) == "mod:safe" and world.resource(BlockEntities).find(at.position) == entity
        assert transform.position == Vec3(*at.position) + Vec3(0.5, 0, 0.5)
        assert len(world.children(entity)) == 2 and chest.label in world.children(entity)
        found[at.position] = list(chest.items)
    assert len(found) == len(world.query(Chest)) == len(world.query(Light))
    return found


def furnish(game):
    for cell, block in {
        (14, 70, 14): "oak_stairs[facing=east]",
        (15, 70, 14): "oak_log[axis=x]",
        (17, 70, 14): "oak_door[facing=south]",
        (15, 70, 16): "bed[facing=east]",
        (15, 70, 15): "oak_fence",
        (16, 70, 15): "oak_fence",
    }.items():
        game.voxels.set(cell, block)
    return game.voxels.read((14, 70, 14), (17, 71, 16))


def states(region):
    return np.array(region.palette, object)[region.cells].tolist()


@pytest.mark.parametrize(
    ("lines", "change", "safe"),
    [
        ([], lambda region: region, (0, 1, 0)),
        (["rotate 90"], lambda region: region.rotated(1), (2, 1, 0)),
        (["//rotate -90"], lambda region: region.rotated(3), (0, 1, 3)),
        (["rotate 90", "rotate 450"], lambda region: region.rotated(2), (3, 1, 2)),
        (["flip x"], lambda region: region.flipped("x"), (3, 1, 0)),
        (["flip up"], lambda region: region.flipped("y"), (0, 0, 0)),
        (["flip", "rotate"], lambda region: region.flipped("z").rotated(1), (0, 1, 0)),
    ],
)
def test_states_and_data_turn_with_the_clipboard(game, lines, change, safe):
    add_safe(game, (14, 71, 14), "gold")
    expected = change(furnish(game))
    run(game, SELECT, "copy", *lines, "paste -2 80 -2")
    low = np.array((-2, 80, -2))
    assert states(game.voxels.read(low, low + expected.size - 1)) == states(expected)
    assert contents(game) == {(14, 71, 14): ["gold"], tuple(low + safe): ["gold"]}


def test_a_child_turns_about_its_block(game):
    add_safe(game, (0, 70, 0))
    run(game, "select 0 70 0 0 70 0", "copy", "rotate 90", "paste 5 70 0", "flip x", "paste 7 70 0")
    for x, way in ((5, 1), (7, -1)):
        chest = game.world.get(game.world.resource(BlockEntities).find((x, 70, 0)), Chest)
        label = game.world.get(chest.label, Transform)
        assert tuple(label.position) == pytest.approx((way / 2, 1, 0))
        assert tuple(label.rotation * Vec3(0, 0, -1)) == pytest.approx((way, 0, 0))


def test_each_paste_is_its_own_and_is_saved(game, new_game, tmp_path):
    world, find = game.world, game.world.resource(BlockEntities).find
    first, second = add_safe(game, (0, 70, 0), "gold"), add_safe(game, (20, 70, 0))
    world.get(first, Chest).twin = second
    run(game, "select 0 70 0 20 70 0", "copy")
    world.get(first, Chest).items.append("late")
    run(game, "paste 0 72 0")
    world.get(find((0, 72, 0)), Chest).items.append("own")
    run(game, "paste 0 74 0")
    expected = {(0, 70, 0): ["gold", "late"], (0, 72, 0): ["gold", "own"], (0, 74, 0): ["gold"]}
    expected |= {(20, y, 0): [] for y in (70, 72, 74)}
    assert contents(game) == expected
    assert [world.get(find((0, y, 0)), Chest).twin for y in (70, 72, 74)] == [find((20, y, 0)) for y in (70, 72, 74)]
    game.close()
    assert contents(new_game(plugins=[mod], world=tmp_path / "a.world")) == expected


@pytest.mark.parametrize(
    ("lines", "after", "spilled"),
    [
        (["cut"], {20: "c"}, ""),
        (["move 1 east"], {16: "a", 17: "b", 20: "c"}, ""),
        (["move 2 west"], {13: "a", 14: "b", 20: "c"}, ""),
        (["move 4 east"], {19: "a", 20: "b"}, "c"),
        (["move 3 east"], {18: "a", 19: "b"}, "c"),
        (["move 3 east -a"], {18: "a", 19: "b", 20: "c"}, ""),
        (["stack 2 east"], {15: "a", 16: "b", 18: "a", 19: "b", 21: "a", 22: "b"}, "c"),
        (["stack -a 1 east"], {15: "a", 16: "b", 18: "a", 19: "b", 20: "c"}, ""),
        (["copy", "paste 16 70 0"], {15: "a", 16: "a", 17: "b", 20: "c"}, "b"),
        (["copy", "paste 15 70 0"], {15: "a", 16: "b", 20: "c"}, "ab"),
    ],
)
def test_data_travels_and_comes_back_with_undo(game, new_game, tmp_path, lines, after, spilled):
    originals = {x: add_safe(game, (x, 70, 0), item) for x, item in {15: "a", 16: "b", 20: "c"}.items()}
    before, after = contents(game), {(x, 70, 0): [item] for x, item in after.items()}
    game.save()
    run(game, "select 15 70 0 17 70 0", *lines)
    for _ in range(2):
        assert contents(game) == after
        game.save()
        assert run(game, "undo").startswith("Undid") and contents(game) == before
        assert {x: game.world.resource(BlockEntities).find((x, 70, 0)) for x in originals} == originals
        run(game, "redo")
    assert sorted(game.world.resource(Spilled).items) == list(spilled)
    game.close()
    assert contents(new_game(plugins=[mod], world=tmp_path / "a.world")) == after


def test_what_was_cut_is_pasted_full(game):
    add_safe(game, (0, 70, 0), "gold")
    run(game, "select 0 70 0 0 70 0", "cut", "paste 3 70 0", "copy")
    assert contents(game) == {(3, 70, 0): ["gold"]}
    assert len(game.world.resource(EntityStash).by_entity) == 2, "Undo's copy. The clipboard's has been released."


def test_the_clipboard_outlasts_a_reload_of_the_plugin(new_game, tmp_path):
    source = """
from dataclasses import dataclass

@dataclass
class Note:
    text: str = ""

def setup(app):
    app.add_component(Note)
"""
    game = new_game(plugins=[saved(tmp_path / "notes.py", source)])

    def note_class():
        return game.world.resource(ComponentTypes)["Note"]

    game.world.resource(BlockEntities).at((0, 63, 0), (old := note_class())("hello"))
    run(game, "select 0 63 0 0 63 0", "copy")
    saved(tmp_path / "notes.py", source.replace('""', '"new"'))
    poll_files(app_of(game))
    game.tick()
    run(game, "paste 0 70 0")
    assert note_class() is not old
    assert [note.text for _, (note,) in game.world.query(note_class())] == ["hello", "hello"]


@pytest.mark.parametrize("lines", [["copy", "paste 0 71 0"], ["stack up"], ["move up"]])
def test_a_pending_tick_travels(game, lines):
    ticks = game.world.resource(BlockTicks)
    game.voxels.set((0, 70, 0), "timer")
    ticks.schedule((0, 70, 0), 60)
    run(game, "select 0 70 0 0 70 0", *lines)
    assert ticks.remaining((0, 71, 0)) == pytest.approx(60)
    run(game, "undo")
    assert ticks.remaining((0, 70, 0)) == pytest.approx(60) and ticks.remaining((0, 71, 0)) is None


@pytest.mark.parametrize("way", ["1 east", "1 west", "2 north", "1 south", "1 up", "1 down", "17 east"])
def test_a_move_over_itself_keeps_every_block(game, way):
    region, before = furnish(game), ids_in(game, LOW, HIGH)
    run(game, SELECT, f"move {way} -s")
    selection = game.world.get(game.player, BlockSelection)
    assert states(game.voxels.read(selection.first, selection.second)) == states(region)
    assert np.count_nonzero(ids_in(game, LOW, HIGH)) == np.count_nonzero(before)
    assert run(game, "undo") == "Undid moving." and (ids_in(game, LOW, HIGH) == before).all()


def test_stack_repeats_the_selection(game):
    run(game, "setblock 1 70 0 bricks", "select 0 70 0 2 70 0")
    assert run(game, "stack west 3") == "Stacked 3 copies, which changed 3 blocks."
    run(game, "stack -2 down -s", "stack")
    assert cells_of(game, "bricks") == {(x, 70, 0) for x in (-8, -5, -2, 1)} | {(1, 71, 0), (1, 72, 0), (1, 72, -1)}


def test_paste_goes_to_the_ghost_or_the_feet_and_can_skip_air(game):
    with pytest.raises(EcsworldError, match="clipboard is empty"):
        run(game, "paste")
    run(game, "setblock 1 70 0 bricks", "select 0 70 0 1 70 0", "cut")
    assert run(game, "paste") == "Pasted 2 blocks at 0, 64, 0."
    game.world.add(game.player, PasteTarget((5, 63, 5)))
    run(game, "paste -a", "paste 8 63 8")
    assert cells_of(game, "bricks") == {(1, 64, 0), (6, 63, 5), (9, 63, 8)}
    assert [game.voxels.get((n, 63, n)) for n in (5, 8)] == ["grass", "air"]


def test_a_plugins_region_replaces_the_clipboard_and_its_data(game):
    add_safe(game, (0, 70, 0), "gold")
    run(game, "select 0 70 0 0 70 0", "copy")
    game.world.add(game.player, BlockClipboard(Region.from_array([[[0, 1]]], ["safe", None])))
    build(game, "rotate 180", "paste 5 63 5")
    assert [game.voxels.get((5, 63, z)) for z in (5, 6)] == ["grass", "mod:safe"] and len(contents(game)) == 1


def test_each_player_has_a_selection_and_a_clipboard(game):
    tools, other = game.world.resource(BuildTools), game.world.spawn(Player(), Transform((5, 64, 5)))
    run(game, "setblock 0 70 0 bricks", "select 0 70 0 0 70 0", "copy")
    for which in (0, 1):
        tools.select_corner(other, which, (0, 63, 0))
    tools.copy(other)
    run(game, "paste 1 70 0")
    tools.paste(other, (2, 70, 0))
    assert [game.voxels.get((x, 70, 0)) for x in (1, 2)] == ["bricks", "grass"]
    run(game, "undo")
    assert [game.voxels.get((x, 70, 0)) for x in (1, 2)] == ["air", "grass"]
