"""The built-in actions and their default keys."""

SLOT_ACTIONS = tuple(f"slot_{number}" for number in range(1, 10))
BUILDING_ACTIONS = {"break", "place", "pick", "previous_slot", "next_slot", "previous_block", "next_block"}
"""Prop mode mutes these, and uses their keys."""
KEYS = {
    "forward": ("w", "pad_left_up"),
    "back": ("s", "pad_left_down"),
    "left": ("a", "pad_left_left"),
    "right": ("d", "pad_left_right"),
    "jump": ("space", "pad_a"),
    "sneak": ("shift", "pad_b"),
    "sprint": ("ctrl", "r", "pad_left_stick"),
    "fly": ("f", "pad_up"),
    "look_left": ("left", "pad_right_left"),
    "look_right": ("right", "pad_right_right"),
    "look_up": ("up", "pad_right_up"),
    "look_down": ("down", "pad_right_down"),
    "break": ("mouse_left", "pad_right_trigger"),
    "place": ("mouse_right", "pad_left_trigger"),
    "pick": ("mouse_middle", "pad_down"),
    "previous_slot": ("wheel_up", "pad_left_shoulder"),
    "next_slot": ("wheel_down", "pad_right_shoulder"),
    "previous_block": ("q", "pad_left"),
    "next_block": ("e", "pad_right"),
    **{action: (action[-1],) for action in SLOT_ACTIONS},
    "pause": ("escape", "pad_start"),
    "resume": ("mouse_left",),
    "hide_hud": ("f1",),
    "picture": ("f2",),
    "debug": ("f3",),
}
