"""The titles of actions on screen, and conflicts between their key bindings."""

from ecsworld.controls.bindings import BUILDING_ACTIONS
from ecsworld.core.input import Action, Input
from ecsworld.ecs.ownership import BUILT_IN

_MODES = {"prop_mode": "Editing props", "wand": "With the wand", "ghost": "With the ghost", "world_map": "On the map"}
"""By the prefix of their actions. Only one is on at a time."""
_TITLES = {
    "break": "Break a block",
    "place": "Place a block",
    "pick": "Pick a block",
    "resume": "Leave the pause menu",
    "hide_hud": "Hide the HUD",
    "picture": "Save a picture",
    "debug": "Details",
    "survival:inventory": "Inventory (survival)",
    "survival:drop": "Throw (survival)",
    "palette": "Block palette",
    "building:ghost": "Ghost of the clipboard",
    "prop_mode": "Edit props",
    "prop_mode:save": "Save (with Fine steps)",
    "prop_mode:modifier": "Fine steps",
    "prop_mode:reverse": "Turn undo into redo",
    "prop_mode:switch_window": "Hold to switch windows",
}
_USED_IN_COMBINATION = {
    "resume",
    "prop_mode:save",
    "prop_mode:modifier",
    "prop_mode:reverse",
    "prop_mode:switch_window",
}
_INACTIVE_IN_PROP_MODE = BUILDING_ACTIONS | {"undo", "redo"}
AZERTY = {"w": "z", "z": "w", "a": "q", "q": "a", "minus": ")"}
"""For each key that AZERTY moves, the one that it has in that place."""


def title_of(action: Action) -> str:
    plain = action.name.rpartition(":")[2].replace("_", " ") or action.name
    return (_TITLES.get(action.name) if _built_in(action) else None) or plain[:1].upper() + plain[1:]


def group_of(action: Action) -> str:
    if _built_in(action):
        return _MODES.get(_mode_of(action), "Playing")
    return action.owner


def key_conflicts(actions: Input) -> dict[tuple[str, str], list[Action]]:
    """For each action and key of it, the other actions that the same press would trigger."""
    users: dict[str, list[Action]] = {}
    for action in actions.actions():
        for key in actions.keys(action.name):
            users.setdefault(key, []).append(action)
    return {
        (action.name, key): [other for other in sharing if other is not action and _conflict(action, other)]
        for key, sharing in users.items()
        for action in sharing
    }


def _conflict(one: Action, other: Action) -> bool:
    names = {one.name, other.name}
    # Built-in actions that share a default key are never in use together, whichever key they have been moved to.
    take_turns = _built_in(one) and _built_in(other) and not set(one.default_keys).isdisjoint(other.default_keys)
    if take_turns or names & _USED_IN_COMBINATION:
        return False
    modes = {_mode_of(one), _mode_of(other)} - {""}
    if "world_map" in modes:  # It is a screen, so only its own actions count, and the one that closes it.
        return _mode_of(one) == _mode_of(other) or "view:map" in names
    inactive = _INACTIVE_IN_PROP_MODE if "prop_mode" in modes else BUILDING_ACTIONS
    return not modes or (len(modes) == 1 and not names & inactive)


def _mode_of(action: Action) -> str:
    prefix = action.name.rpartition(":")[0]
    return prefix if prefix in _MODES and _built_in(action) else ""


def _built_in(action: Action) -> bool:
    return action.owner.startswith(BUILT_IN)
