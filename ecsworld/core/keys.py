"""The names of keys and buttons."""

import functools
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
PAD_TRIGGERS = ("pad_left_trigger", "pad_right_trigger")
ANALOG_KEYS = frozenset((*PAD_STICKS, *PAD_TRIGGERS))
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
NO_KEYBOARD, NO_PAD = "no_keyboard", "no_pad"
"""In a binding, each takes away the keys of that kind."""
MODIFIERS = ("ctrl", "shift", "alt", "command")
ALIASES = {"return": "enter", "esc": "escape", "plus": "equal", "num_add": "equal", "num_subtract": "minus"}
ALIASES |= {" ": "space", "num_enter": "enter", "quoteleft": "grave", "control": "ctrl"}
ALIASES |= {sign: name for name, sign in SIGNS.items()}
ALIASES |= {side + key: key for side in "lr" for key in MODIFIERS}
_TITLES = {"pageup": "Page up", "pagedown": "Page down", "capslock": "Caps lock"}
_TITLES |= {f"mouse_{button}": f"{button} click" for button in ("left", "right", "middle")}
_TITLES = {key: title.capitalize() for key, title in _TITLES.items()}
_TITLES |= {f"pad_{button.lower()}": f"Pad {button}" for button in "ABXY"} | {"pad_start": "Start", "pad_back": "Back"}
_TITLES |= {f"pad_{way}": f"Pad {way}" for way in ("up", "down", "left", "right")}
_TITLES |= {
    f"pad_{side}_{control}": side[0].upper() + title
    for side in ("left", "right")
    for control, title in [("shoulder", "B"), ("trigger", "T"), ("stick", "S click")]
    + [(way, f"S {way}") for way in ("up", "down", "left", "right")]
}


def key_name(written: str) -> str:
    """Any other layout's keys go by the character on them, or failing that by a code, as in key_65106."""
    name = unicodedata.normalize("NFC", str(written)).lower()
    name = ALIASES.get(name, name)
    if name not in KEYS and not (len(name) == 1 and name.isprintable()) and not re.fullmatch("key_[0-9]+", name):
        raise BadValueError(f"There is no key called {written!r}.{did_you_mean(name, KEYS)}")
    return name


def key_title(key: str) -> str:
    """As it is shown on screen."""
    return SIGNS.get(key) or _TITLES.get(key) or (key.replace("_", " ") if len(key) > 1 else key).capitalize()


def is_pad_key(key: str) -> bool:
    return key.startswith("pad_")


def binding_name(written: str) -> str:
    """A key's name, NO_KEYBOARD or NO_PAD."""
    return name if (name := str(written).lower()) in (NO_KEYBOARD, NO_PAD) else key_name(written)


@functools.lru_cache(maxsize=1024)
def rebound(keys: tuple[str, ...], binding: tuple[str, ...]) -> tuple[str, ...]:
    """A binding replaces the kinds of key that it names, and an empty one both. The pad's keys come last."""
    if not binding:
        return ()
    kinds = (new or old for old, new in zip(_by_kind(keys), _by_kind(binding), strict=True))
    return tuple(key for kind in kinds for key in kind if key not in (NO_KEYBOARD, NO_PAD))


def binding_for(keys: tuple[str, ...], wanted: tuple[str, ...]) -> tuple[str, ...]:
    """The binding that turns keys into just those wanted. It leaves out a kind that stays as it is."""
    kinds = zip(_by_kind(keys), _by_kind(wanted), (NO_KEYBOARD, NO_PAD), strict=True)
    changed = tuple(key for old, new, none in kinds if new != old for key in new or (none,))
    return (changed or wanted) if wanted else ()


def _by_kind(keys: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The keyboard's and the mouse's, and then the pad's."""
    pad = tuple(key for key in keys if is_pad_key(key) or key == NO_PAD)
    return tuple(key for key in keys if key not in pad), pad
