"""The pause menu. Its entries are the list in `PauseMenu.__init__`."""

from collections.abc import Callable, Collection

from ecsworld.core.hud import EVERYTHING, Hud
from ecsworld.core.input import Input
from ecsworld.core.time import BY_PLAYER, Time
from ecsworld.ecs.world import World
from ecsworld.menus.keys_menu import KeysMenu
from ecsworld.menus.leave_world import leave_world
from ecsworld.menus.settings_menu import SettingsMenu
from ecsworld.menus.world_switch import WorldSwitch
from ecsworld.menus.worlds_menu import WorldsMenu
from ecsworld.render.message_lines import MESSAGE_HEIGHT, message_lines
from ecsworld.screens.dialog import Dialog
from ecsworld.ui.line_editor import KeyPress
from ecsworld.widgets import Button
from ecsworld.widgets.widget import Rect
from ecsworld.world_map.screen import MapScreen, has_map

_PASSTHROUGH_ACTIONS = ("picture", "debug", "debug_view", "prop_mode:modifier", "prop_mode:save")
_MENU_KEYS = {"escape", "enter", "space", "tab", "up", "down", "mouse_left", "pad_a", "pad_b", "pad_up", "pad_down"}


class PauseMenu(Dialog):
    hides: Collection[str] = EVERYTHING
    pauses = True

    def __init__(self, world: World) -> None:
        self._actions, self._message_height = world.resource(Input), 0
        names = filter(self._actions.has, _PASSTHROUGH_ACTIONS)
        self.passthrough_actions = [name for name in names if _MENU_KEYS.isdisjoint(self._actions.keys(name))]
        switch = world.resource(WorldSwitch)
        entries: list[tuple[str, Callable[[World], object] | None] | None] = [
            ("Back to the game", None),
            ("Settings", lambda world: self.open(SettingsMenu(world))),
            ("Keys", lambda world: self.open(KeysMenu(world))),
            ("Map", self._open_map) if has_map(world) else None,
            ("Worlds", lambda world: self.open(WorldsMenu(world))) if switch.available else None,
            ("Save and quit" if switch.available else "Quit", leave_world),
        ]
        super().__init__(world, "Paused", [Button(*entry, height=21) for entry in filter(None, entries)], width=150)

    def refresh(self) -> bool:
        lines = len(message_lines(self.world.resource(Hud), self.size[0]))
        before, self._message_height = self._message_height, min(lines * MESSAGE_HEIGHT, self.size[1] // 2)
        return super().refresh() or self._message_height != before

    def room(self) -> Rect:
        """Leaves room below for the HUD's messages: the player may have paused to fix an error in a file."""
        room = super().room()
        return room._replace(height=room.height - self._message_height)

    def _open_map(self, world: World) -> None:
        """A gamepad has no button to spare for it."""
        self.close()
        self.open(MapScreen(world))

    def on_close(self) -> None:
        self.world.resource(Time).pauses.discard(BY_PLAYER)

    def on_key(self, key: KeyPress) -> None:
        if (key.pad or key.name) in (*self._actions.keys("pause"), *self._actions.keys("resume")):
            self.close()
        else:
            super().on_key(key)

    def on_click_outside(self) -> None:
        if "mouse_left" in self._actions.keys("resume"):
            self.close()
