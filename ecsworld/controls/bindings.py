"""The built-in actions and their default keys."""

SLOT_ACTIONS = tuple(f"slot_{number}" for number in range(1, 10))
BUILDING_ACTIONS = {"break", "place", "pick", "previous_slot", "next_slot", "previous_block", "next_block"}
"""Prop mode mutes these, and uses their keys."""
KEYS = {
    "forward": ("w",),
    "back": ("s",),
    "left": ("a",),
    "right": ("d",),
    "jump": ("space",),
    "sneak": ("shift",),
    "sprint": ("ctrl", "r"),
    "fly": ("f",),
    "look_left": ("left",),
    "look_right": ("right",),
    "look_up": ("up",),
    "look_down": ("down",),
    "break": ("mouse_left",),
    "place": ("mouse_right",),
    "pick": ("mouse_middle",),
    "previous_slot": ("wheel_up",),
    "next_slot": ("wheel_down",),
    "previous_block": ("q",),
    "next_block": ("e",),
    **{action: (action[-1],) for action in SLOT_ACTIONS},
    "pause": ("escape",),
    "resume": ("mouse_left",),
    "hide_hud": ("f1",),
    "picture": ("f2",),
    "debug": ("f3",),
}
