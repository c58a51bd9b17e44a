"""The pause menu. Its entries are the list in `PauseMenu._entries`."""

from collections.abc import Hashable

from ecsworld.core.hud import Hud
from ecsworld.core.input import Input
from ecsworld.core.time import Time
from ecsworld.ecs.ownership import BUILT_IN
from ecsworld.ecs.world import World
from ecsworld.menus.keys_menu import KeysMenu
from ecsworld.menus.leave_world import leave_world
from ecsworld.menus.settings_menu import SettingsMenu
from ecsworld.menus.world_switch import WorldSwitch
from ecsworld.menus.worlds_menu import WorldsMenu
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.dialog import Dialog
from ecsworld.ui.font import LINE_HEIGHT
from ecsworld.ui.theme import ERROR, WHITE, Rgba
from ecsworld.ui.widget import KeyPress
from ecsworld.ui.widgets import Button
from ecsworld.ui.wrapping import wrap_text

_PASSTHROUGH_ACTIONS = ("picture", "debug", "debug_view", "prop_mode:modifier", "prop_mode:save")
_MESSAGE_HEIGHT = LINE_HEIGHT + 4
_MENU_KEYS = {"escape", "enter", "space", "tab", "up", "down", "mouse_left"}


class PauseMenu(Dialog):
    hides = ()

    def __init__(self, world: World, opened_by_key: bool = True) -> None:
        self._time, self._actions = world.resource(Time), world.resource(Input)
        self._hud = world.resource(Hud)
        self._lines: list[tuple[str, Rgba]] = []
        self.passthrough_actions = [
            action.name
            for action in self._actions.actions()
            # A plugin that pauses the game with a key of its own must get that key again, to resume.
            if (action.name in _PASSTHROUGH_ACTIONS or not (opened_by_key or action.owner.startswith(BUILT_IN)))
            and _MENU_KEYS.isdisjoint(self._actions.keys(action.name))
        ]
        rows = self._entries(world)
        for row in rows:
            row.height = 21
        super().__init__("Paused", rows, width=170)

    def _entries(self, world: World) -> list[Button]:
        """The menu, from top to bottom. To add an entry, add a button here."""
        has_worlds = world.resource(WorldSwitch).available
        entries = [
            Button("Back to the game", self.close),
            Button("Settings", lambda: self.stack.open(SettingsMenu(world))),
            Button("Keys", lambda: self.stack.open(KeysMenu(world))),
            Button("Worlds", lambda: self.stack.open(WorldsMenu(world))) if has_worlds else None,
            Button("Save and quit" if has_worlds else "Quit", lambda: leave_world(world)),
        ]
        return [entry for entry in entries if entry is not None]

    def repaint_key(self) -> Hashable:
        return tuple(message.text for message in self._hud.messages if message.seconds > 0)

    def layout(self, width: int, height: int) -> None:
        """Leaves room below for the HUD's messages: the player may have paused to fix an error in a file."""
        messages = [message for message in self._hud.messages if message.seconds > 0]
        lines = [
            (line, ERROR if each.pinned else WHITE) for each in messages for line in wrap_text(each.text, width - 24)
        ]
        self._lines = lines[: height // 2 // _MESSAGE_HEIGHT]
        super().layout(width, height - len(self._lines) * _MESSAGE_HEIGHT)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        for place, (line, color) in enumerate(reversed(self._lines), 1):
            canvas.label(6, canvas.height - 4 - place * _MESSAGE_HEIGHT, line, color)

    def on_open(self) -> None:
        self._time.paused = True

    def on_close(self) -> None:
        self._time.paused = False

    def on_key(self, key: KeyPress) -> None:
        if key.name in (*self._actions.keys("pause"), *self._actions.keys("resume")):
            self.close()
        else:
            super().on_key(key)

    def on_click_outside(self) -> None:
        if "mouse_left" in self._actions.keys("resume"):
            self.close()
