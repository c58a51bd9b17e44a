"""The names of keys and buttons."""

import string

from ecsworld.errors import BadValueError, did_you_mean

_WORDS = """
    space escape enter tab backspace delete insert home end pageup pagedown up down left right
    shift ctrl alt capslock minus equal comma period slash backslash semicolon apostrophe grave
    bracketleft bracketright mouse_left mouse_right mouse_middle wheel_up wheel_down
"""
KEYS = frozenset([*string.ascii_lowercase, *string.digits, *(f"f{n}" for n in range(1, 13)), *_WORDS.split()])
ALIASES = {"return": "enter", "esc": "escape", "plus": "equal", "num_add": "equal", "num_subtract": "minus"}
ALIASES |= {"=": "equal", "-": "minus", ",": "comma", ".": "period", " ": "space"}
ALIASES |= {side + key: key for side in "lr" for key in ("shift", "ctrl", "alt")}


def key_name(written: str) -> str:
    name = str(written).casefold()
    name = ALIASES.get(name, name)
    if name not in KEYS:
        raise BadValueError(f"There is no key called {written!r}.{did_you_mean(name, KEYS)}")
    return name
