"""Renaming and copying worlds in the menu."""

import errno
import threading

from menu_steps import click, keys, texts, top, type_text

from ecsworld import Time, Voxels
from ecsworld.components import Prop
from ecsworld.core.input import Devices
from ecsworld.core.start_options import StartOptions
from ecsworld.menus import world_name_dialogs
from ecsworld.menus.leave_world import leave_world
from ecsworld.menus.world_switch import Destination
from ecsworld.saves.renaming import copy_world
from ecsworld.saves.storage import moving
from ecsworld.scene.demo import BUNDLED

CELL = (0, 70, 0)


def worlds_screen(evening):
    keys(evening, "escape")
    click(evening, "Worlds")


def name_it(evening, verb, name):
    click(evening, verb)
    type_text(evening, name)
    keys(evening, "enter")
    evening.tick()


def world_files(folder):
    return sorted(path.name for path in folder.iterdir() if ".world" in path.name and "-lock" not in path.name)


def test_the_open_world_is_copied_and_renamed(evening, tmp_path, caplog):
    evening.tick()
    (before := evening.world).resource(Voxels).set(CELL, "bricks")
    worlds_screen(evening)
    click(evening, "Copy")
    assert top(evening).name.value == "outside copy"
    keys(evening, "enter")
    name_it(evening, "Rename", "OUTSIDE copy")
    assert "There is already a world of that name." in texts(evening)
    keys(evening, "escape")
    name_it(evening, "Rename", "Inn: 1/2")
    assert {"Worlds", "Inn: 1/2", "outside copy"} <= set(texts(evening)) and "outside" not in texts(evening)
    assert evening.world is before
    before.resource(Voxels).set(CELL, "glass")

    # A world that cannot be opened leads back to the renamed one, and not to a new one under the old name.
    (tmp_path / "broken").write_bytes(b"no world")
    leave_world(before, Destination(tmp_path / "broken"))
    evening.tick()
    assert evening.world.resource(Voxels).get(CELL) == "glass" and "broken" in caplog.text
    keys(evening, "enter")
    click(evening, "Worlds")
    click(evening, "outside copy")
    assert evening.world.resource(Voxels).get(CELL) == "bricks"
    assert world_files(tmp_path) == ["Inn%3A 1%2F2.world", "outside copy.world"]


def test_a_copy_has_props_of_its_own(evening, tmp_path):
    def drop(model):
        evening.world.resource(Devices).dropped.append(BUNDLED.parent / "models" / model)
        for _ in range(3):
            evening.tick()

    def props():
        evening.tick()
        return sorted(prop.model.name for _, (prop,) in evening.world.query(Prop))

    evening.tick()
    drop("well.glb")
    keys(evening, "escape")
    if top(evening) is None:  # The first left prop mode.
        keys(evening, "escape")
    click(evening, "Worlds")
    name_it(evening, "Copy", "second")
    click(evening, "second")
    assert evening.world.resource(StartOptions).world.name == "second.world" and props() == ["well.glb"]
    drop("cart.glb")
    assert props() == ["cart.glb", "well.glb"]
    leave_world(evening.world, Destination(tmp_path / "outside.world"))
    evening.tick()
    assert props() == ["well.glb"]


def test_the_menu_goes_on_during_a_copy_which_can_be_given_up(evening, tmp_path, monkeypatch):
    begun = threading.Event()

    def endless_copy(path, new, progress, scene):
        def stall(share):
            while True:
                progress(0.5)
                begun.set()

        copy_world(path, new, stall, scene)

    monkeypatch.setattr(world_name_dialogs, "copy_world", endless_copy)
    evening.tick()
    worlds_screen(evening)
    evening.world.resource(Time).lockstep = False
    name_it(evening, "Copy", "second")
    assert begun.wait(30)
    keys(evening, "enter", "tab", "enter")
    assert "Copying" in texts(evening)
    keys(evening, "escape")
    for thread in threading.enumerate():
        if thread.name.startswith("ecsworld-copy"):
            thread.join(30)
    assert texts(evening)[0] == "Worlds" and world_files(tmp_path) == ["outside.world"]


def test_a_copy_that_fails_says_why_and_can_be_tried_again(evening, tmp_path, monkeypatch):
    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    evening.tick()
    worlds_screen(evening)
    with monkeypatch.context() as disk:
        disk.setattr(moving, "move_into_place", no_room)
        name_it(evening, "Copy", "second")
    assert "The world cannot be copied: no space left on device." in texts(evening)
    assert world_files(tmp_path) == ["outside.world"]
    keys(evening, "enter")
    assert "second" in texts(evening) and world_files(tmp_path) == ["outside.world", "second.world"]
