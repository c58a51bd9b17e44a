"""Prop mode's actions and their default keys."""

# The prefix leaves plain words such as "save" to plugins.
EDITING_KEYS = {
    "prop_mode": ("tab",),
    "prop_mode:carry": ("mouse_left",),
    "prop_mode:put_back": ("mouse_right",),
    "prop_mode:nudge_away": ("i",),
    "prop_mode:nudge_left": ("j",),
    "prop_mode:nudge_nearer": ("k",),
    "prop_mode:nudge_right": ("l",),
    "prop_mode:nudge_down": ("u", "pagedown"),
    "prop_mode:nudge_up": ("o", "pageup"),
    "prop_mode:turn_left": ("q", "wheel_up"),
    "prop_mode:turn_right": ("e", "wheel_down"),
    "prop_mode:shrink": ("minus",),
    "prop_mode:grow": ("equal",),
    "prop_mode:duplicate": ("c",),
    "prop_mode:delete": ("x", "delete", "backspace"),
    "prop_mode:undo": ("z",),
    "prop_mode:redo": ("y",),
    "prop_mode:save": ("s",),
    "prop_mode:modifier": ("ctrl", "command"),
    "prop_mode:reverse": ("shift",),
    "prop_mode:switch_window": ("alt",),
}
