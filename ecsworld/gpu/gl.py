"""pyglet's OpenGL functions and constants, looked up on first use.

pyglet must be configured before its gl module is imported, and a game that draws nothing needs no driver.
"""

import importlib
from typing import Any


def __getattr__(name: str) -> Any:
    if not name.startswith(("gl", "GL")):
        raise AttributeError(name)
    value = globals()[name] = getattr(importlib.import_module("pyglet.gl"), name)
    return value
