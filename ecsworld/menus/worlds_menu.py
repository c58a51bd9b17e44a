"""The screens that open, create and delete worlds."""

import itertools
import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from ecsworld.blocks.terrains import Terrains
from ecsworld.core.start_options import StartOptions
from ecsworld.ecs.world import World
from ecsworld.errors import EcsworldError
from ecsworld.menus.leave_world import leave_world
from ecsworld.menus.world_switch import Destination, WorldSwitch
from ecsworld.saves.catalogue import WorldInfo, delete_world, list_worlds, world_path
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.dialog import ConfirmDialog, Dialog, MessageDialog
from ecsworld.ui.font import LINE_HEIGHT, text_width
from ecsworld.ui.layout import Row
from ecsworld.ui.text_field import TextField
from ecsworld.ui.theme import ACCENT, ERROR, FAINT, MUTED
from ecsworld.ui.widget import Widget
from ecsworld.ui.widgets import Button, Choice, Label
from ecsworld.ui.wrapping import ellipsize
from ecsworld.voxel.terrain.base import seed_number

_WORLD_HEIGHT = 2 * LINE_HEIGHT + 8
_TERRAIN_TOOLTIPS = {
    "default": "Seas, forests, deserts and mountains, over caves.",
    "classic": "Rolling grass and lakes.",
    "flat": "Level grass without end.",
    "void": "No blocks at all. You start flying.",
}


class WorldButton(Button):
    height = _WORLD_HEIGHT

    def __init__(self, info: WorldInfo, playing: bool, action: Callable[[], object]) -> None:
        super().__init__(info.name, action)
        size = f"{info.size / 1e6:.1f} MB" if info.size >= 1e6 else f"{info.size / 1e3:.0f} kB"
        facts = [_terrain_title(info.terrain or ""), "" if info.seed is None else f"seed {info.seed}", size]
        self.details = ", ".join(filter(None, facts))
        self.status, self._status_color = f"{info.played:%Y-%m-%d %H:%M}", FAINT
        if playing:
            self.status, self._status_color = "Playing", ACCENT
        elif info.problem or info.in_use:
            self.status, self._status_color = "Open in another game" if info.in_use else "Cannot be opened", ERROR

    def paint(self, canvas: Canvas) -> None:
        self.paint_background(canvas)
        left, room = self.x + 6, self.width - 12
        canvas.text(left, self.y + 3, ellipsize(self.label, room - text_width(self.status) - 8))
        canvas.text(left + room, self.y + 3, self.status, self._status_color, align=1)
        canvas.text(left, self.y + LINE_HEIGHT + 4, ellipsize(self.details, room), MUTED)


class WorldsMenu(Dialog):
    def __init__(self, world: World) -> None:
        self._world = world
        buttons = [
            Button("Back", self.close),
            Button("New world", lambda: self.stack.open(NewWorldDialog(world)), ACCENT),
        ]
        super().__init__("Worlds", [], buttons, width=340)
        self._list_worlds()

    def _list_worlds(self) -> None:
        worlds, current = list_worlds(), self._world.resource(StartOptions).world
        for path in self._world.resource(WorldSwitch).visited:
            with suppress(OSError):
                if not any(_same_path(path, info.path) for info in worlds):
                    status = path.stat()
                    played = datetime.fromtimestamp(status.st_mtime)
                    worlds.insert(0, WorldInfo(path.stem, path, status.st_size, played, in_use=False))
        rows: list[Widget] = []
        for info in sorted(worlds, key=lambda info: not _same_path(info.path, current)):
            playing = _same_path(info.path, current)
            button = WorldButton(info, playing, self._resume if playing else partial(self._open, info))
            button.tooltip = "You are in this world now." if playing else "Saves this world, and opens that one."
            delete = Button(
                "Delete", partial(self._confirm_delete, info, playing), FAINT if playing else MUTED, width=46
            )
            delete.height, delete.tooltip = _WORLD_HEIGHT, "Open another world first." if playing else "It asks first."
            rows.append(Row(button, delete, gap=2))
        self.list.children = rows or [Label("No world has been saved yet.", one_line=True)]

    def _resume(self) -> None:
        self.stack.close_all()

    def _open(self, info: WorldInfo) -> None:
        """Known failures are reported before leaving, since leaving and coming back would lose the undo history."""
        info = next((now for now in list_worlds() if now.path == info.path), info)
        if not os.path.exists(info.path):  # noqa: PTH110 - Path's raises in a folder that may not be read
            notice = MessageDialog("It has gone", f"The file {info.path} has been moved or deleted.")
        elif info.in_use:
            notice = MessageDialog("It is in use", f'"{info.name}" is open in another game. Close that one first.')
        elif info.problem:
            notice = MessageDialog("It cannot be opened", info.problem)
        else:
            leave_world(self._world, Destination(info.path))
            return
        self.stack.open(notice)
        self._list_worlds()

    def _confirm_delete(self, info: WorldInfo, playing: bool) -> None:
        if not playing:
            text = f'"{info.name}" and all that is built in it will be gone for good.'
            self.stack.open(ConfirmDialog("Delete this world?", text, "Delete", partial(self._delete, info)))

    def _delete(self, info: WorldInfo) -> None:
        try:
            delete_world(info.path)
        except EcsworldError as error:
            self.stack.open(MessageDialog("It was not deleted", str(error)))
        self._list_worlds()


class NewWorldDialog(Dialog):
    def __init__(self, world: World) -> None:
        self._world = world
        names = (f"New world {number}".removesuffix(" 1") for number in itertools.count(1))
        free = next(name for name in names if not os.path.lexists(world_path(name)))
        self.name = TextField(free, "A name", self._edited, lambda _: self._create(), max_length=60)
        self.name.select_all()
        self.seed = TextField("", "Random", self._edited, lambda _: self._create())
        self.seed.tooltip = "Any number or text. One seed, one landscape."
        titles = {name: _terrain_title(name) for name in world.resource(Terrains)}
        self.terrain = next(iter(titles), "default")
        self._choice = Choice("Terrain", lambda: self.terrain, partial(setattr, self, "terrain"), titles)
        rows: list[Widget] = []
        for title, field in (("Name", self.name), ("Seed", self.seed)):
            label = Label(title, one_line=True)
            label.fixed_width = 34
            rows.append(Row(label, field))
        buttons = [Button("Cancel", self.close), Button("Create", self._create, ACCENT)]
        super().__init__("New world", [*rows, self._choice], buttons, width=290)

    def layout(self, width: int, height: int) -> None:
        self._choice.tooltip = _TERRAIN_TOOLTIPS.get(self.terrain, "From a plugin.")
        super().layout(width, height)

    def _edited(self, _: str) -> None:
        self.error = ""

    def _create(self) -> None:
        try:
            path = world_path(self.name.text)
            if os.path.lexists(path):
                raise EcsworldError("There is already a world of that name.")
        except EcsworldError as error:
            self.error = str(error)
            self.focus_on(self.name)
            return
        seed = seed_number(self.seed.text) if self.seed.text.strip() else secrets.randbelow(10**9)
        leave_world(self._world, Destination(path, seed, self.terrain))


def _same_path(path: Path, other: Path | None) -> bool:
    return other is not None and os.path.realpath(path) == os.path.realpath(other)


def _terrain_title(name: str) -> str:
    plugin, _, plain = name.rpartition(":")
    return plain.replace("_", " ").capitalize() + f" ({plugin})" * bool(plugin)
