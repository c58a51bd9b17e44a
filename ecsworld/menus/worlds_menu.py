"""The screens that list, open, create and delete worlds."""

import itertools
import os
import secrets
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from ecsworld.blocks.terrains import Terrains
from ecsworld.controls.modals import ModalScreen
from ecsworld.core.game_mode import MODES
from ecsworld.core.start_options import StartOptions
from ecsworld.ecs.world import World
from ecsworld.errors import EcsworldError
from ecsworld.menus.leave_world import leave_world
from ecsworld.menus.world_name_dialogs import LONGEST_NAME, CopyDialog, RenameDialog
from ecsworld.menus.world_switch import Destination, WorldSwitch
from ecsworld.saves.catalogue import WorldInfo, delete_world, list_worlds, name_of, world_path
from ecsworld.screens.dialog import ConfirmDialog, Dialog, MessageDialog
from ecsworld.voxel.terrain.base import seed_number
from ecsworld.widgets import Button, Choice, Column, Row, Text, TextField, Widget

_WORLD_HEIGHT = 32
_MODE_TOOLTIPS = {"creative": "Every block, flying, and no danger.", "survival": "Dig, craft, and last the night."}
_TERRAIN_TOOLTIPS = {
    "default": "Seas, forests, deserts and mountains, over caves.",
    "classic": "Rolling grass and lakes.",
    "flat": "Level grass without end.",
    "void": "No blocks at all. You start flying.",
}


class WorldsMenu(Dialog):
    def __init__(self, world: World) -> None:
        new = Button("New world", lambda world: self.open(NewWorldDialog(world)), color="accent")
        super().__init__(world, "Worlds", [], [Button("Back"), new], width=392)
        self._list_worlds()

    def _list_worlds(self) -> None:
        worlds, current = list_worlds(), self.world.resource(StartOptions).world
        for path in self.world.resource(WorldSwitch).visited:
            with suppress(OSError):
                if not any(_same_path(path, info.path) for info in worlds):
                    status = path.stat()
                    played = datetime.fromtimestamp(status.st_mtime)
                    worlds.insert(0, WorldInfo(name_of(path), path, status.st_size, played, in_use=False))
        worlds.sort(key=lambda info: not _same_path(info.path, current))
        rows = [self._row(info, _same_path(info.path, current)) for info in worlds]
        self.list.set_children(rows or Text("No world has been saved yet.", color="muted"))

    def _row(self, info: WorldInfo, playing: bool) -> Widget:
        return Row(
            Button(
                _summary(info, playing),
                lambda world: self.modals.close_screen(self._pause_menu()) if playing else self._open(info),
                tooltip="You are in this world now." if playing else "Saves this world, and opens that one.",
                height=_WORLD_HEIGHT,
            ),
            Button(
                "Rename",
                lambda world: self.open(RenameDialog(world, info, playing, self._list_worlds)),
                color="muted",
                tooltip="Gives it another name.",
                width=46,
                height=_WORLD_HEIGHT,
            ),
            Button(
                "Copy",
                lambda world: self.open(CopyDialog(world, info, playing, self._list_worlds)),
                color="muted",
                tooltip="Makes a second world from it, as a backup or to try things in.",
                width=36,
                height=_WORLD_HEIGHT,
            ),
            Button(
                "Delete",
                lambda world: self._confirm_delete(info, playing),
                color="faint" if playing else "muted",
                tooltip="Open another world first." if playing else "It asks first.",
                width=46,
                height=_WORLD_HEIGHT,
            ),
            gap=2,
        )

    def _pause_menu(self) -> ModalScreen:
        return self.modals.screens[max(self.modals.screens.index(self) - 1, 0)]

    def _open(self, info: WorldInfo) -> None:
        """Known failures are reported before leaving, since leaving and coming back would lose the undo history."""
        info = next((now for now in list_worlds() if now.path == info.path), info)
        if not os.path.exists(info.path):  # noqa: PTH110 - Path's raises in a folder that may not be read
            notice = MessageDialog(self.world, "It has gone", f"The file {info.path} has been moved or deleted.")
        elif info.in_use:
            notice = MessageDialog(
                self.world, "It is in use", f'"{info.name}" is open in another game. Close that one first.'
            )
        elif info.problem:
            notice = MessageDialog(self.world, "It cannot be opened", info.problem)
        else:
            leave_world(self.world, Destination(info.path))
            return
        self.open(notice)
        self._list_worlds()

    def _confirm_delete(self, info: WorldInfo, playing: bool) -> None:
        if not playing:
            text = f'"{info.name}" and all that is built in it will be gone for good.'
            self.open(ConfirmDialog(self.world, "Delete this world?", text, "Delete", partial(self._delete, info)))

    def _delete(self, info: WorldInfo) -> None:
        try:
            delete_world(info.path)
        except EcsworldError as error:
            self.open(MessageDialog(self.world, "It was not deleted", str(error)))
        self._list_worlds()


class NewWorldDialog(Dialog):
    def __init__(self, world: World) -> None:
        self._error = ""
        names = (f"New world {number}".removesuffix(" 1") for number in itertools.count(1))
        free = next(name for name in names if not os.path.lexists(world_path(name)))
        self.name = TextField(free, self._edited, on_submit=self._create, placeholder="A name", max_length=LONGEST_NAME)
        self.name.editor.select_all()
        self.seed = TextField("", self._edited, on_submit=self._create, placeholder="Random")
        self.seed.tooltip = "Any number or text. One seed, one landscape."
        self.terrain = Choice("Terrain", {name: _terrain_title(name) for name in world.resource(Terrains)})
        self.terrain.tooltip = lambda world: _TERRAIN_TOOLTIPS.get(self.terrain.value, "From a plugin.")
        self.mode = Choice("Mode", {name: name.capitalize() for name in MODES})
        self.mode.tooltip = lambda world: _MODE_TOOLTIPS[self.mode.value]
        rows = [Row(Text("Name", width=34), self.name), Row(Text("Seed", width=34), self.seed), self.terrain, self.mode]
        buttons = [Button("Cancel"), Button("Create", self._create, color="accent")]
        super().__init__(world, "New world", rows, buttons, width=270)
        self.has_tooltips = True

    def error(self) -> str:
        return self._error

    def _edited(self, world: World, text: str) -> None:
        self._error = ""

    def _create(self, world: World, text: str = "") -> None:
        try:
            path = world_path(self.name.value)
            if os.path.lexists(path):
                raise EcsworldError("There is already a world of that name.")
        except EcsworldError as error:
            self._error = str(error)
            self.focus_on(self.name)
            return
        seed = seed_number(self.seed.value) if self.seed.value.strip() else secrets.randbelow(10**9)
        leave_world(self.world, Destination(path, seed, self.terrain.value, self.mode.value))


def _summary(info: WorldInfo, playing: bool) -> Widget:
    size = f"{info.size / 1e6:.1f} MB" if info.size >= 1e6 else f"{info.size / 1e3:.0f} kB"
    facts = [_terrain_title(info.terrain or ""), "" if info.seed is None else f"seed {info.seed}", size]
    status = Text(f"{info.played:%Y-%m-%d %H:%M}", color="faint", wrap=False)
    if playing:
        status.text, status.color = "Playing", "accent"
    elif info.problem or info.in_use:
        status.text, status.color = "Open in another game" if info.in_use else "Cannot be opened", "error"
    details = Text(", ".join(filter(None, facts)), color="muted", wrap=False)
    return Column(Row(Text(info.name, wrap=False, grow=True), status), details, gap=1, padding=2)


def _same_path(path: Path, other: Path | None) -> bool:
    return other is not None and os.path.realpath(path) == os.path.realpath(other)


def _terrain_title(name: str) -> str:
    plugin, _, plain = name.rpartition(":")
    return plain.replace("_", " ").capitalize() + f" ({plugin})" * bool(plugin)
