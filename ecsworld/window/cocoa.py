"""Workarounds for pyglet on macOS."""

import importlib
import logging
from typing import Any

import pyglet

log = logging.getLogger(__name__)


def quit_by_closing() -> None:
    """Makes Quit (Cmd-Q) act as the close button. pyglet's Quit ends the process at once, without saving."""
    try:
        objc: Any = importlib.import_module("pyglet.libs.darwin.cocoapy")
        menu = objc.ObjCClass("NSApplication").sharedApplication().mainMenu().itemAtIndex_(0).submenu()
        for item in map(menu.itemAtIndex_, range(menu.numberOfItems())):
            if objc.cfstring_to_string(item.keyEquivalent()) == "q":
                item.setAction_(objc.get_selector("windowShouldClose:"))
    except Exception as error:  # The menu may be another toolkit's. The world is still saved every few seconds.
        log.debug("Quit is left as it is: %s", error)


def drag_as_motion(window: Any, dx: float, dy: float) -> tuple[float, float]:
    """pyglet scales mouse motion to pixels, and drops the jump when the pointer is captured, but not for a drag."""
    jumped, window._mouse_ignore_motion = getattr(window, "_mouse_ignore_motion", False), False
    return (0.0, 0.0) if jumped else (dx * window.scale, dy * window.scale)


def sleep_for(seconds: float) -> None:
    """On an M1, pyglet's clock is run by a timer that fires 10,000 times a second. This delays its next firing."""
    if (timer := getattr(pyglet.app.platform_event_loop, "_timer", None)) is not None:
        backend: Any = importlib.import_module("pyglet.app.cocoa")
        with backend.AutoReleasePool():
            timer.setFireDate_(backend.NSDate.dateWithTimeIntervalSinceNow_(seconds))
