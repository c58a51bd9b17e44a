"""Passes a window's keyboard and mouse events on to the game."""

from pathlib import Path

import pyglet

from ecsworld.resources.input import Devices
from ecsworld.resources.keys import ALIASES


class EventRelay:
    """A pyglet event handler. It only records: the input system acts on the record."""

    def __init__(self, devices: Devices) -> None:
        self._devices = devices
        self.captured = False
        self._scrolled = 0.0
        mouse = pyglet.window.mouse
        self._buttons = {mouse.LEFT: "mouse_left", mouse.RIGHT: "mouse_right", mouse.MIDDLE: "mouse_middle"}

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        self._devices.events.append((_key(symbol), True))
        return True  # Or pyglet would close the window on Escape.

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._devices.events.append((_key(symbol), False))

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._devices.events.append((self._buttons.get(button, ""), True))

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._devices.events.append((self._buttons.get(button, ""), False))

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        if self.captured:
            self.on_mouse_drag(x, y, dx, dy, 0, 0)

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        self._devices.motion = self._devices.motion[0] + dx, self._devices.motion[1] + dy

    def on_mouse_scroll(self, x: float, y: float, scroll_x: float, scroll_y: float) -> None:
        # A touchpad reports fractions of a notch.
        self._scrolled += scroll_y
        if abs(self._scrolled) >= 1:
            key = "wheel_up" if self._scrolled > 0 else "wheel_down"
            self._devices.events += [(key, True), (key, False)]
            self._scrolled = 0.0

    def on_file_drop(self, x: float, y: float, paths: list[str]) -> None:
        self._devices.dropped += map(Path, paths)

    def on_deactivate(self) -> None:
        self._devices.lost_focus = True


def _key(symbol: int) -> str:
    name = pyglet.window.key.symbol_string(symbol).casefold().removeprefix("_")
    return ALIASES.get(name, name)
