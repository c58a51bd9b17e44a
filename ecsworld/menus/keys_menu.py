"""The screen where keys are bound to actions."""

from collections.abc import Callable, Hashable
from functools import partial

from ecsworld.controls.settings_file.actions import AZERTY, group_of, rivals, title_of
from ecsworld.controls.settings_file.preferences import Preferences
from ecsworld.core.input import Action, Input
from ecsworld.core.keys import key_title
from ecsworld.ecs.world import World
from ecsworld.ui.canvas import ACCENT, FAULT, MUTED, WHITE, Canvas
from ecsworld.ui.dialog import Dialog, Question
from ecsworld.ui.layout import Row
from ecsworld.ui.widget import FAINT, Key, Widget
from ecsworld.ui.widgets import Button, Heading, Label

_SLOTS = 3
_SLOT_WIDTH, _RESET_WIDTH = 64, 36


class Slot(Button):
    """One of an action's keys, or room for another."""

    def __init__(self, bound: Action, number: int, listen: Callable[["Slot"], object]) -> None:
        super().__init__("", lambda: listen(self), width=_SLOT_WIDTH)
        self.bound, self.number = bound, number


class Reset(Button):
    """It shows only when there is something to take back."""

    def paint(self, canvas: Canvas) -> None:
        if self.focusable:
            super().paint(canvas)


class KeysMenu(Dialog):
    def __init__(self, world: World) -> None:
        self._actions, self._preferences = world.resource(Input), world.resource(Preferences)
        self._listening: Slot | None = None
        self._listed: list[Action] = []
        self._rows: list[tuple[Action, list[Slot], Reset]] = []
        self._described: Hashable = None
        azerty = Button("AZERTY", lambda: self._ask("Use AZERTY keys?", "its usual place on an AZERTY", AZERTY))
        azerty.tip = "Walk with Z Q S D."
        reset = Button("Reset all", lambda: self._ask("Reset keys?", "its usual key on a QWERTY", {}))
        super().__init__("Keys", [], [Button("Done", self.close), azerty, reset], width=388)

    def state(self) -> Hashable:
        keys = tuple((id(action), self._actions.keys(action.name)) for action in self._actions.actions())
        return keys, self._listening, self._preferences.problem

    def arrange(self, width: int, height: int) -> None:
        if self._described != self.state():
            # A plugin may come, go or be reloaded while this is open.
            if list(map(id, self._listed)) != list(map(id, self._actions.actions())):
                self._list_actions()
            self._describe()
            self._described = self.state()
        slot = self.hover or self.focus
        in_conflict = isinstance(slot, Slot) and slot.color == FAULT
        self.problem = "" if self._listening or in_conflict else self._preferences.problem
        super().arrange(width, height)

    def tip(self) -> str:
        if self._listening is not None:
            return f"Press a key or button for {title_of(self._listening.bound)}, or Escape to leave it."
        return super().tip()

    def on_key(self, key: Key) -> None:
        if (slot := self._listening) is not None:
            self._listen(None)
            if key.name != "escape":
                self._assign(slot, key.name)
        elif key.name in ("delete", "backspace") and isinstance(self.focus, Slot):
            self._assign(self.focus, None)
        elif key.name == "mouse_right" and isinstance(self.hover, Slot):
            self._assign(self.hover, None)
        else:
            super().on_key(key)

    def _listen(self, slot: Slot | None) -> None:
        self._listening, self.captures_all_keys = slot, slot is not None

    def _assign(self, slot: Slot, key: str | None) -> None:
        keys = list(self._actions.keys(slot.bound.name))
        keys[slot.number : slot.number + 1] = [] if key is None else [key]
        # Without a key that pauses, there would be no way back here.
        if keys or slot.bound.name != "pause":
            self._bind(slot.bound, tuple(dict.fromkeys(keys)))

    def _bind(self, action: Action, keys: tuple[str, ...]) -> None:
        self._preferences.bind(action.name, None if keys == action.default_keys else keys)

    def _reset(self, action: Action, first: Slot) -> None:
        self._bind(action, action.default_keys)
        self.focus = first

    def _ask(self, title: str, place: str, moved: dict[str, str]) -> None:
        def lay_out() -> None:
            for action in self._actions.actions():
                self._bind(action, tuple(moved.get(key, key) for key in action.default_keys))

        text = f"Every action gets {place} keyboard. This replaces the keys that you chose."
        self.stack.open(Question(title, text, "Replace", lay_out))

    def _list_actions(self) -> None:
        self._listed, self._rows = self._actions.actions(), []
        self._listen(None)
        groups: dict[str, list[Widget]] = {}
        for action in self._listed:
            slots = [Slot(action, number, self._listen) for number in range(_SLOTS)]
            reset = Reset("Reset", partial(self._reset, action, slots[0]), MUTED, _RESET_WIDTH)
            self._rows.append((action, slots, reset))
            row = Row(Label(title_of(action), WHITE, one_line=True), *slots, reset, gap=2)
            groups.setdefault(group_of(action), []).append(row)
        self.list.children = [widget for name, rows in groups.items() for widget in (Heading(name), *rows)]

    def _describe(self) -> None:
        sharing = rivals(self._actions)
        for action, slots, reset in self._rows:
            keys = self._actions.keys(action.name)
            reset.focusable = keys != action.default_keys
            reset.tip = f"Back to {' or '.join(map(key_title, action.default_keys)) or 'no key'}."
            for slot in slots:
                slot.label, slot.color, slot.tip = "", FAINT, "Click or press Enter to add a key."
                if slot is self._listening:
                    slot.label, slot.color = "Press a key", WHITE
                elif slot.number < len(keys):
                    slot.label, slot.color = key_title(keys[slot.number]), ACCENT
                    slot.tip = "Click or press Enter to change it. Right click or Delete clears it."
                    if others := sharing[action.name, keys[slot.number]]:
                        slot.color, slot.tip = FAULT, f"{slot.label} also does: {', '.join(map(title_of, others))}."
                        slot.label = f"{slot.label} (!)"
        clashing = {key for (_, key), others in sharing.items() if others}
        self.title.aside = f"In conflict: {' '.join(sorted(map(key_title, clashing)))}" if clashing else ""
        self.title.aside_color = FAULT
