"""Mends what pyglet gets wrong for a game on macOS."""

import importlib
import logging
from typing import Any

log = logging.getLogger(__name__)


def quit_by_closing() -> None:
    """Has Quit, and so Cmd-Q, press the window's close button. pyglet's ends the process at once, and so unsaved."""
    try:
        objc: Any = importlib.import_module("pyglet.libs.darwin.cocoapy")
        menu = objc.ObjCClass("NSApplication").sharedApplication().mainMenu().itemAtIndex_(0).submenu()
        for item in map(menu.itemAtIndex_, range(menu.numberOfItems())):
            if objc.cfstring_to_string(item.keyEquivalent()) == "q":
                item.setAction_(objc.get_selector("windowShouldClose:"))
    except Exception as error:  # The menu may be another toolkit's. The world is still saved every few seconds.
        log.debug("Quit is left as it is: %s", error)
