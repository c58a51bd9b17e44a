"""The menu for rebinding keys."""

from collections.abc import Callable, Hashable
from functools import partial

from ecsworld.controls.settings_file.actions import AZERTY, group_of, key_conflicts, title_of
from ecsworld.controls.settings_file.preferences import Preferences
from ecsworld.core.input import Action, Input
from ecsworld.core.keys import key_title
from ecsworld.ecs.world import World
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.dialog import ConfirmDialog, Dialog
from ecsworld.ui.layout import Row
from ecsworld.ui.theme import ACCENT, ERROR, FAINT, MUTED, WHITE
from ecsworld.ui.widget import KeyPress, Widget
from ecsworld.ui.widgets import Button, Heading, Label

_SLOTS = 3
_SLOT_WIDTH, _RESET_WIDTH = 64, 36


class KeySlot(Button):
    """One of an action's keys, or room for another."""

    def __init__(self, input_action: Action, number: int, capture: Callable[["KeySlot"], object]) -> None:
        super().__init__("", lambda: capture(self), width=_SLOT_WIDTH)
        self.input_action, self.number = input_action, number


class ResetButton(Button):
    """Drawn only while its action's keys differ from the defaults."""

    def paint(self, canvas: Canvas) -> None:
        if self.focusable:
            super().paint(canvas)


class KeysMenu(Dialog):
    def __init__(self, world: World) -> None:
        self._actions, self._preferences = world.resource(Input), world.resource(Preferences)
        self._capturing: KeySlot | None = None
        self._listed: list[Action] = []
        self._rows: list[tuple[Action, list[KeySlot], ResetButton]] = []
        self._labelled_for: Hashable = None
        azerty = Button(
            "AZERTY", lambda: self._confirm_layout("Use AZERTY keys?", "its usual place on an AZERTY", AZERTY)
        )
        azerty.tooltip = "Walk with Z Q S D."
        reset = Button("Reset all", lambda: self._confirm_layout("Reset keys?", "its usual key on a QWERTY", {}))
        super().__init__("Keys", [], [Button("Done", self.close), azerty, reset], width=388)

    def repaint_key(self) -> Hashable:
        keys = tuple((id(action), self._actions.keys(action.name)) for action in self._actions.actions())
        return keys, self._capturing, self._preferences.problem

    def layout(self, width: int, height: int) -> None:
        if self._labelled_for != self.repaint_key():
            # A plugin may come, go or be reloaded while this is open.
            if list(map(id, self._listed)) != list(map(id, self._actions.actions())):
                self._list_actions()
            self._update_labels()
            self._labelled_for = self.repaint_key()
        slot = self.hover or self.focus
        in_conflict = isinstance(slot, KeySlot) and slot.color == ERROR
        self.error = "" if self._capturing or in_conflict else self._preferences.problem
        super().layout(width, height)

    def tooltip(self) -> str:
        if self._capturing is not None:
            return f"Press a key or button for {title_of(self._capturing.input_action)}, or Escape to leave it."
        return super().tooltip()

    def on_key(self, key: KeyPress) -> None:
        if (slot := self._capturing) is not None:
            self._capture(None)
            if key.name != "escape":
                self._assign(slot, key.name)
        elif key.name in ("delete", "backspace") and isinstance(self.focus, KeySlot):
            self._assign(self.focus, None)
        elif key.name == "mouse_right" and isinstance(self.hover, KeySlot):
            self._assign(self.hover, None)
        else:
            super().on_key(key)

    def _capture(self, slot: KeySlot | None) -> None:
        self._capturing, self.captures_all_keys = slot, slot is not None

    def _assign(self, slot: KeySlot, key: str | None) -> None:
        keys = list(self._actions.keys(slot.input_action.name))
        keys[slot.number : slot.number + 1] = [] if key is None else [key]
        # Without a key that pauses, there would be no way back here.
        if keys or slot.input_action.name != "pause":
            self._bind(slot.input_action, tuple(dict.fromkeys(keys)))

    def _bind(self, action: Action, keys: tuple[str, ...]) -> None:
        self._preferences.bind(action.name, None if keys == action.default_keys else keys)

    def _reset(self, action: Action, first: KeySlot) -> None:
        self._bind(action, action.default_keys)
        self.focus = first

    def _confirm_layout(self, title: str, place: str, remap: dict[str, str]) -> None:
        def apply() -> None:
            for action in self._actions.actions():
                self._bind(action, tuple(remap.get(key, key) for key in action.default_keys))

        text = f"Every action gets {place} keyboard. This replaces the keys that you chose."
        self.stack.open(ConfirmDialog(title, text, "Replace", apply))

    def _list_actions(self) -> None:
        self._listed, self._rows = self._actions.actions(), []
        self._capture(None)
        groups: dict[str, list[Widget]] = {}
        for action in self._listed:
            slots = [KeySlot(action, number, self._capture) for number in range(_SLOTS)]
            reset = ResetButton("Reset", partial(self._reset, action, slots[0]), MUTED, _RESET_WIDTH)
            self._rows.append((action, slots, reset))
            row = Row(Label(title_of(action), WHITE, one_line=True), *slots, reset, gap=2)
            groups.setdefault(group_of(action), []).append(row)
        self.list.children = [widget for name, rows in groups.items() for widget in (Heading(name), *rows)]

    def _update_labels(self) -> None:
        sharing = key_conflicts(self._actions)
        for action, slots, reset in self._rows:
            keys = self._actions.keys(action.name)
            reset.focusable = keys != action.default_keys
            reset.tooltip = f"Back to {' or '.join(map(key_title, action.default_keys)) or 'no key'}."
            for slot in slots:
                slot.label, slot.color, slot.tooltip = "", FAINT, "Click or press Enter to add a key."
                if slot is self._capturing:
                    slot.label, slot.color = "Press a key", WHITE
                elif slot.number < len(keys):
                    slot.label, slot.color = key_title(keys[slot.number]), ACCENT
                    slot.tooltip = "Click or press Enter to change it. Right click or Delete clears it."
                    if others := sharing[action.name, keys[slot.number]]:
                        slot.color, slot.tooltip = ERROR, f"{slot.label} also does: {', '.join(map(title_of, others))}."
                        slot.label = f"{slot.label} (!)"
        clashing = {key for (_, key), others in sharing.items() if others}
        self.title.status = f"In conflict: {' '.join(sorted(map(key_title, clashing)))}" if clashing else ""
        self.title.status_color = ERROR
