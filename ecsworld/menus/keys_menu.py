"""The menu for rebinding keys and a gamepad's buttons."""

from collections.abc import Callable

from ecsworld.controls.settings_file.actions import AZERTY, group_of, key_conflicts, title_of
from ecsworld.controls.settings_file.preferences import Preferences
from ecsworld.core.input import Action, Input
from ecsworld.core.keys import is_pad_key, key_title
from ecsworld.ecs.world import World
from ecsworld.screens.dialog import ConfirmDialog, Dialog
from ecsworld.ui.line_editor import KeyPress
from ecsworld.widgets import Button, Column, Row, Text, Widget

_SLOTS = 3
"""For the keyboard and the mouse. One more is the gamepad's."""
_SLOT_WIDTH, _RESET_WIDTH = 58, 34


class KeySlot(Button):
    """One of an action's keys, or room for another."""

    def __init__(self, input_action: Action, number: int, capture: Callable[["KeySlot"], object]) -> None:
        self.text = Text(align="center", wrap=False)
        super().__init__(self.text, lambda world: capture(self), width=_SLOT_WIDTH, height=17)
        self.padding = 1
        self.input_action, self.pad, self.number = input_action, number == _SLOTS, number % _SLOTS


class KeysMenu(Dialog):
    def __init__(self, world: World) -> None:
        self._actions, self._preferences = world.resource(Input), world.resource(Preferences)
        self._capturing: KeySlot | None = None
        self._listed: list[Action] = []
        self._rows: list[tuple[Action, list[KeySlot], Button]] = []
        self._labelled_for: object = None
        buttons = [
            Button("Done"),
            Button(
                "AZERTY",
                lambda world: self._confirm_layout("Use AZERTY keys?", "its usual place on an AZERTY", AZERTY),
                tooltip="Walk with Z Q S D.",
            ),
            Button("Reset all", lambda world: self._confirm_layout("Reset keys?", "its usual key on a QWERTY", {})),
        ]
        super().__init__(world, "Keys", [], buttons, width=392)

    def refresh(self) -> bool:
        # A plugin may come, go or be reloaded while this is open.
        actions = self._actions.actions()
        if [*map(id, self._listed)] != [*map(id, actions)]:
            self._list_actions()
        state = [len(action.bindings) for action in actions], dict(self._actions.chosen), self._capturing, self._rows
        if state != self._labelled_for:
            self._labelled_for = state
            self._update_labels()
        return super().refresh()

    def error(self) -> str:
        slot = self.hover or self.focus
        in_conflict = isinstance(slot, KeySlot) and slot.text.color == "error"
        return "" if self._capturing or in_conflict else self._preferences.problem

    def tooltip(self) -> str:
        if (slot := self._capturing) is None:
            return super().tooltip()
        what = "a gamepad's button" if slot.pad else "a key or button"
        return f"Press {what} for {title_of(slot.input_action)}, or Escape to leave it."

    def on_key(self, key: KeyPress) -> None:
        if (slot := self._capturing) is not None:
            self._capture(None)
            # A press of the other kind leaves it, so that a gamepad alone can get out.
            if bool(key.pad) == slot.pad and (key.pad or key.name != "escape"):
                self._assign(slot, key.pad or key.name)
        elif key.name in ("delete", "backspace") and isinstance(self.focus, KeySlot):
            self._assign(self.focus, None)
        elif key.name == "mouse_right" and isinstance(self.hover, KeySlot):
            self._assign(self.hover, None)
        else:
            super().on_key(key)

    def _capture(self, slot: KeySlot | None) -> None:
        self._capturing, self.captures_all_keys = slot, slot is not None

    def _keys(self, action: Action, pad: bool) -> list[str]:
        return [key for key in self._actions.keys(action.name) if is_pad_key(key) == pad]

    def _assign(self, slot: KeySlot, key: str | None) -> None:
        keys, others = (self._keys(slot.input_action, pad) for pad in (slot.pad, not slot.pad))
        keys[slot.number : slot.number + 1] = [] if key is None else [key]
        # Without a key that pauses, there would be no way back here.
        if keys or slot.input_action.name != "pause":
            self._bind(slot.input_action, tuple(sorted(dict.fromkeys(keys + others), key=is_pad_key)))

    def _bind(self, action: Action, keys: tuple[str, ...]) -> None:
        self._preferences.bind(action.name, None if keys == action.default_keys else keys)

    def _confirm_layout(self, title: str, place: str, remap: dict[str, str]) -> None:
        def apply() -> None:
            for action in self._actions.actions():
                self._bind(action, tuple(remap.get(key, key) for key in action.default_keys))

        text = f"Every action gets {place} keyboard. This replaces the keys and buttons that you chose."
        self.open(ConfirmDialog(self.world, title, text, "Replace", apply))

    def _list_actions(self) -> None:
        self._listed, self._rows = self._actions.actions(), []
        self._capture(None)
        groups: dict[str, list[Widget]] = {}
        for action in self._listed:
            groups.setdefault(group_of(action), []).append(self._row(action))
        self.list.set_children((_heading(name), rows) for name, rows in groups.items())

    def _row(self, action: Action) -> Widget:
        def reset(world: World) -> None:
            self._bind(action, action.default_keys)
            self.set_focus(slots[0])

        slots = [KeySlot(action, number, self._capture) for number in range(_SLOTS + 1)]
        button = Button("Reset", reset, color="muted", wrap=False)
        self._rows.append((action, slots, button))
        return Row(Text(title_of(action), wrap=False, grow=True), slots, Column(button, width=_RESET_WIDTH), gap=2)

    def _update_labels(self) -> None:
        sharing = key_conflicts(self._actions)
        for action, slots, reset in self._rows:
            reset.visible = action.name.lower() in self._actions.chosen
            reset.tooltip = f"Back to {' or '.join(map(key_title, action.default_keys)) or 'no key'}."
            for slot in slots:
                keys = self._keys(action, slot.pad)
                label, color, tooltip = (
                    "",
                    "faint",
                    f"Choose it to add a {'button of a gamepad' if slot.pad else 'key'}.",
                )
                if slot is self._capturing:
                    label, color = "Press one", "text"
                elif slot.number < len(keys):
                    label, color = key_title(keys[slot.number]), "accent"
                    tooltip = "Choose it to change it. Right click, Delete or a gamepad's X clears it."
                    if others := sharing[action.name, keys[slot.number]]:
                        color, tooltip = "error", f"{label} also does: {', '.join(map(title_of, others))}."
                        label = f"{label} (!)"
                slot.text.text, slot.text.color, slot.tooltip = label, color, tooltip
        clashing = {key for (_, key), others in sharing.items() if others}
        self.status.text = f"In conflict: {' '.join(sorted(map(key_title, clashing)))}" if clashing else ""


def _heading(group: str) -> Widget:
    rule = Column(grow=True, height=1, background="control")
    pad = Text("Gamepad", color="faint", align="center", width=_SLOT_WIDTH)
    return Row(Text(group, color="faint", wrap=False), rule, pad, Column(width=_RESET_WIDTH), gap=2, height=15)
