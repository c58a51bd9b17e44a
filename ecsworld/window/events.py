"""Records a window's keyboard and mouse events in `Devices`."""

import sys
from pathlib import Path
from typing import Any

import pyglet

from ecsworld.core.input import Clipboard, Devices, Pointer, Typed
from ecsworld.core.keys import ALIASES, KEYS, MODIFIERS
from ecsworld.window import cocoa

# With Num Lock off, or unmodified as X11 reports them.
_KEYPAD = ("insert", "end", "down", "page_down", "left", "begin", "right", "home", "up", "page_up")
_KEYPAD_NAMES = {f"num_{name}": f"num_{digit}" for digit, name in enumerate(_KEYPAD)}
_KEYPAD_NAMES |= {"num_next": "num_3", "num_prior": "num_9", "num_delete": "num_decimal"}
_MAC_NAMES = {"loption": "alt", "roption": "alt"}
_REFOCUS_SECONDS, _LONGEST_FRAME = 0.5, 0.1


class WindowClipboard(Clipboard):
    def __init__(self, window: Any) -> None:
        self._window = window

    def read(self) -> str:
        try:
            return str(self._window.get_clipboard_text())
        except UnicodeError:
            return ""

    def write(self, text: str) -> None:
        self._window.set_clipboard_text(text)


class EventRelay:
    """A pyglet event handler. It only queues events: the `input` system acts on them."""

    def __init__(self, window: Any, devices: Devices) -> None:
        self._window, self._devices = window, devices
        self.captured = False
        self._scrolled = 0.0
        self._held: set[str] = set()
        self._focused = True
        self._refocus_in = 0.0
        mouse = pyglet.window.mouse
        self._buttons = {mouse.LEFT: "mouse_left", mouse.RIGHT: "mouse_right", mouse.MIDDLE: "mouse_middle"}
        self._buttons |= {mouse.MOUSE4: "mouse_back", mouse.MOUSE5: "mouse_forward"}
        devices.clipboard = WindowClipboard(window)

    def capture(self, wanted: bool) -> None:
        if self.captured != wanted:
            self.captured = wanted
            self._window.set_exclusive_mouse(wanted)

    def expect_refocus(self) -> None:
        """A change to or from full screen takes the focus away for a moment, which is no reason to pause."""
        self._refocus_in = _REFOCUS_SECONDS

    def tick(self, dt: float) -> None:
        if self._refocus_in > 0:
            # No event is read during a frame, so a long one must not use up the wait.
            self._refocus_in -= min(dt, _LONGEST_FRAME)
            self._devices.lost_focus |= self._refocus_in <= 0 and not self._focused

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        key, under_command = _key_name(symbol), bool(modifiers & pyglet.window.key.MOD_COMMAND)
        if key != "command" and under_command != ("command" in self._held):
            # It went down or up while the system had the keyboard, as during Cmd-Tab.
            self._record_key("command", under_command)
        self._record_key(key, True)
        if under_command:
            # macOS reports no release while Cmd is down, except of a modifier. So no other key is left held.
            self._release(self._held.difference(MODIFIERS))
        return True  # Otherwise pyglet would close the window on Escape.

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._record_key(_key_name(symbol), False)

    def on_text(self, text: str) -> None:
        self._devices.events.append(Typed(text))

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._record_pointer(x, y)
        if button in self._buttons:
            self._devices.events.append((self._buttons[button], True))

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button in self._buttons:
            self._devices.events.append((self._buttons[button], False))

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        self._add_motion(dx, dy)
        self._record_pointer(x, y)

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        if sys.platform == "darwin":
            dx, dy = cocoa.drag_as_motion(self._window, dx, dy)
        self._devices.drag = self._devices.drag[0] + dx, self._devices.drag[1] + dy
        self._add_motion(dx, dy)
        self._record_pointer(x, y)

    def on_mouse_scroll(self, x: float, y: float, scroll_x: float, scroll_y: float) -> None:
        # A touchpad reports fractions of a notch.
        self._scrolled += scroll_y
        if abs(self._scrolled) >= 1:
            key = "wheel_up" if self._scrolled > 0 else "wheel_down"
            self._devices.events += [(key, True), (key, False)]
            self._scrolled = 0.0

    def on_file_drop(self, x: float, y: float, paths: list[str]) -> None:
        self._devices.dropped += map(Path, paths)

    def on_activate(self) -> None:
        self._focused = True
        if not self.captured:
            # On macOS pyglet has just captured it again, if it was captured when the focus left.
            self._window.set_exclusive_mouse(False)

    def on_deactivate(self) -> None:
        self._focused = False
        self._release(set(self._held))
        self._devices.lost_focus |= self._refocus_in <= 0

    def on_hide(self) -> None:
        self._devices.lost_focus = True

    def _record_key(self, key: str, down: bool) -> None:
        (self._held.add if down else self._held.discard)(key)
        self._devices.events.append((key, down))

    def _release(self, keys: set[str]) -> None:
        for key in sorted(keys):
            self._record_key(key, False)

    def _add_motion(self, dx: float, dy: float) -> None:
        self._devices.motion = self._devices.motion[0] + dx, self._devices.motion[1] + dy

    def _record_pointer(self, x: float, y: float) -> None:
        if self.captured:
            return
        events, height = self._devices.events, self._window.get_framebuffer_size()[1]
        scale = height / max(self._window.height, 1)
        if events and isinstance(events[-1], Pointer):
            events.pop()
        events.append(Pointer(x * scale, height - 1 - y * scale))


def _key_name(symbol: int | None) -> str:
    symbol = symbol or 0  # macOS gives None for a key that pyglet has no name for.
    name = pyglet.window.key.symbol_string(symbol).lower().removeprefix("_")
    name = ALIASES.get(name) or _MAC_NAMES.get(name) or _KEYPAD_NAMES.get(name, name)
    if name in KEYS:
        return name
    # pyglet's symbols, like X11's, are Latin-1 as far as that goes.
    return chr(symbol).lower() if symbol < 0x100 and chr(symbol).isprintable() else f"key_{symbol}"
