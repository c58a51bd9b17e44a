"""Workarounds for pyglet on X11."""

import ctypes
import importlib
import re
from typing import Any

_DEFAULT_DPI = 96
_MORE_FORMATS = 1
_FROM_AN_APPLICATION = 1


def _xlib() -> Any:
    return importlib.import_module("pyglet.libs.x11.xlib")


def accept_fractional_dpi(screen: Any) -> None:
    """Desktops with fractional scaling write an Xft.dpi such as 120.5, on which pyglet raises."""
    try:
        screen.get_dpi()
    except ValueError:
        settings = _xlib().XResourceManagerString(screen.display._display)
        found = re.search(rb"^Xft\.dpi:\s*([1-9][0-9]*)", settings, re.MULTILINE)
        screen.get_dpi = lambda: int(found[1]) if found else _DEFAULT_DPI


def fix_key_names(window: Any) -> None:
    """Gives each key one name, and lets a key that went up in another window be pressed again.

    pyglet names a key by what it types, so 2 would go down as 2 and, if Shift came between, up as @.
    """
    read = window._event_text_symbol

    def read_unmodified(event: Any) -> tuple[str | None, int]:
        # With the pointer inside, keys arrive at the inner window, where the input method would not see dead keys.
        event.xany.window = window._window
        try:
            text, symbol = read(event)
        except TypeError:  # pyglet raises on a compose sequence that types more than one character.
            return None, 0
        if symbol:
            plain, shifted = (_xlib().XLookupKeysym(event.xkey, level) for level in (0, 1))
            # On AZERTY, the digits are the shifted ones.
            symbol = shifted if ord("0") <= shifted <= ord("9") else plain
        return text, symbol

    window._event_text_symbol = read_unmodified
    # pyglet treats a press of any key in this set as an auto-repeat.
    window.push_handlers(on_deactivate=lambda: window.pressed_keys.clear())


def accept_drops(window: Any) -> None:
    """pyglet raises on a drag with under four formats or with no files, and never tells the source it is done."""
    enter, drop, atoms = window._event_drag_enter, window._event_drag_drop, window._xdnd_atoms

    def enter_with_any_formats(event: Any) -> None:
        source, flags, *formats = event.xclient.data.l
        if flags & _MORE_FORMATS:
            enter(event)
        else:
            window._xdnd_source, window._xdnd_version = source, flags >> 24
            window._xdnd_format = atoms["text/uri-list"] if atoms["text/uri-list"] in formats else None

    def finish(accepted: bool) -> None:
        xlib = _xlib()
        event = xlib.XEvent()
        message = event.xclient
        message.type, message.message_type, message.format = xlib.ClientMessage, atoms["XdndFinished"], 32
        message.window = window._xdnd_source
        message.data.l[:3] = window._window, accepted, atoms["XdndActionCopy"] * accepted
        xlib.XSendEvent(window._x_display, window._xdnd_source, False, xlib.NoEventMask, ctypes.byref(event))
        xlib.XFlush(window._x_display)

    window._event_drag_enter = enter_with_any_formats
    window._event_drag_drop = lambda event: drop(event) if window._xdnd_format else finish(False)
    window.push_handlers(on_file_drop=lambda *_: finish(True))


def set_full_screen(window: Any, on: bool) -> None:
    """Asks the window manager. pyglet would make a new window, which loses the input method and the scale."""
    xlib, display, root = _xlib(), window._x_display, window._get_root()

    def atom(name: bytes) -> Any:
        return xlib.XInternAtom(display, name, False)

    manager, count, _ = window.get_single_property(root, atom(b"_NET_SUPPORTING_WM_CHECK"), xlib.AnyPropertyType)
    if count:
        xlib.XFree(manager)
        event = xlib.XEvent()
        message = event.xclient
        message.type, message.message_type, message.format = xlib.ClientMessage, atom(b"_NET_WM_STATE"), 32
        message.window = window._window
        message.data.l[:4] = on, atom(b"_NET_WM_STATE_FULLSCREEN"), 0, _FROM_AN_APPLICATION
        mask = xlib.SubstructureRedirectMask | xlib.SubstructureNotifyMask
        xlib.XSendEvent(display, root, False, mask, ctypes.byref(event))
    elif on:
        window._windowed_place = *window.get_location(), *window.get_framebuffer_size()
        screen = window.screen
        xlib.XMoveResizeWindow(display, window._window, screen.x, screen.y, screen.width, screen.height)
    elif hasattr(window, "_windowed_place"):
        xlib.XMoveResizeWindow(display, window._window, *window._windowed_place)
    xlib.XFlush(display)
