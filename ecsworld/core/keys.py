"""The names of keys and buttons."""

import re
import string
import unicodedata

from ecsworld.errors import BadValueError, did_you_mean

_WORDS = """
    space escape enter tab backspace delete insert home end pageup pagedown up down left right
    shift ctrl alt command capslock mouse_left mouse_right mouse_middle mouse_back mouse_forward wheel_up wheel_down
    num_multiply num_divide num_decimal
"""
PAD_STICKS = tuple(f"pad_{stick}_{way}" for stick in ("left", "right") for way in ("up", "down", "left", "right"))
PAD_KEYS = (
    *("pad_a", "pad_b", "pad_x", "pad_y", "pad_start", "pad_back", "pad_up", "pad_down", "pad_left", "pad_right"),
    *(f"pad_{side}_{control}" for side in ("left", "right") for control in ("shoulder", "trigger", "stick")),
    *PAD_STICKS,
)
"""pad_up and its like are the D-pad, and pad_left_stick is that stick's click."""
SIGNS = {"minus": "-", "equal": "=", "comma": ",", "period": ".", "slash": "/", "backslash": "\\", "semicolon": ";"}
SIGNS |= {"apostrophe": "'", "grave": "`", "bracketleft": "[", "bracketright": "]"}
KEYS = frozenset(
    [*string.ascii_lowercase, *string.digits, *_WORDS.split(), *SIGNS, *PAD_KEYS]
    + [f"f{n}" for n in range(1, 13)]
    + [f"num_{n}" for n in range(10)]
)
MODIFIERS = ("ctrl", "shift", "alt", "command")
ALIASES = {"return": "enter", "esc": "escape", "plus": "equal", "num_add": "equal", "num_subtract": "minus"}
ALIASES |= {" ": "space", "num_enter": "enter", "quoteleft": "grave", "control": "ctrl"}
ALIASES |= {sign: name for name, sign in SIGNS.items()}
ALIASES |= {side + key: key for side in "lr" for key in MODIFIERS}
_TITLES = {"pageup": "Page up", "pagedown": "Page down", "capslock": "Caps lock"}
_TITLES |= {f"mouse_{button}": f"{button} click" for button in ("left", "right", "middle")}


def key_name(written: str) -> str:
    """Any other layout's keys go by the character on them, or failing that by a code, as in key_65106."""
    name = unicodedata.normalize("NFC", str(written)).lower()
    name = ALIASES.get(name, name)
    if name not in KEYS and not (len(name) == 1 and name.isprintable()) and not re.fullmatch("key_[0-9]+", name):
        raise BadValueError(f"There is no key called {written!r}.{did_you_mean(name, KEYS)}")
    return name


def key_title(key: str) -> str:
    """As it is shown on screen."""
    return SIGNS.get(key) or _TITLES.get(key, key.replace("_", " ") if len(key) > 1 else key).capitalize()
