"""The actions of the wand and the ghost, their default keys, and the help that lists them."""

# The prefixes leave plain words such as "wand" and "paste" to plugins.
WAND, GHOST = "building:wand", "building:ghost"
TOGGLE_KEYS = {WAND: ("x", "pad_x"), GHOST: ("v",)}
TOOL_KEYS = {
    "wand:first_corner": ("mouse_left", "pad_right_trigger"),
    "wand:second_corner": ("mouse_right", "pad_left_trigger"),
    "wand:deselect": ("mouse_middle", "backspace", "pad_down"),
    "wand:copy": ("c", "pad_right"),
    "ghost:paste": ("mouse_left", "pad_right_trigger"),
    "ghost:put_away": ("mouse_right", "pad_left_trigger"),
    "ghost:turn_left": ("q", "wheel_up", "pad_left_shoulder"),
    "ghost:turn_right": ("e", "wheel_down", "pad_right_shoulder"),
    "ghost:flip": ("m", "pad_x"),
    "ghost:lower": ("u", "pagedown", "pad_left"),
    "ghost:raise": ("o", "pageup", "pad_right"),
    "ghost:nudge_away": ("i",),
    "ghost:nudge_left": ("j",),
    "ghost:nudge_nearer": ("k",),
    "ghost:nudge_right": ("l",),
    "ghost:pin": ("p", "mouse_middle", "pad_down"),
    "ghost:skip_air": ("h",),
}
"""These count only while their tool is out."""

WAND_HELP = (
    (("wand:first_corner",), "First corner"),
    (("wand:second_corner",), "Second corner"),
    (("wand:deselect",), "Select nothing"),
    (("wand:copy",), "Copy"),
    (("console",), "Commands"),
    ((WAND,), "Put the wand away"),
)


def ghost_help(pinned: bool, skip_air: bool, pad: bool) -> tuple[tuple[tuple[str, ...], str], ...]:
    return (
        (("ghost:paste",), "Paste"),
        (("ghost:turn_left", "ghost:turn_right"), "Turn" if pad else "Turn, or wheel"),
        (("ghost:flip",), "Flip"),
        (("ghost:lower", "ghost:raise"), "Lower, raise"),
        (("ghost:nudge_away", "ghost:nudge_left", "ghost:nudge_nearer", "ghost:nudge_right"), "Nudge"),
        (("ghost:pin",), "Unpin" if pinned else "Pin in place"),
        (("ghost:skip_air",), "Paste air too" if skip_air else "Leave out air"),
        (("ghost:put_away",), "Put away"),
    )
