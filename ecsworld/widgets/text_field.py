"""TextField."""

from typing import Self, Unpack

from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.font import LINE_HEIGHT, MAX_LINE_LENGTH
from ecsworld.ui.line_editor import KeyPress, LineEditor
from ecsworld.ui.wrapping import ellipsize
from ecsworld.widgets.controls import OnChange
from ecsworld.widgets.values import Given, Value, check_function, to_text
from ecsworld.widgets.widget import Host, Rect, Widget, WidgetOptions

_PAD = 5
_WIDTH = 120


class TextField(Widget):
    """One line. on_change(world, text) follows each edit, and on_submit(world, text) follows Enter.

    If its value is a function, it shows what that returns, except while the player is editing it. With
    type_anywhere, a letter that is typed while the focus is elsewhere starts a new text in it, as in a search box.
    """

    value = Value(lambda value: to_text(value)[:MAX_LINE_LENGTH], "")
    placeholder = Value(to_text, "")
    interactive = stretches = True
    _state = (*Widget._state, "_draft")
    _draft = False
    """Whether the editor holds the player's text, and not the function's."""

    def __init__(
        self,
        value: Given[object] = "",
        on_change: OnChange | None = None,
        *,
        on_submit: OnChange | None = None,
        placeholder: Given[object] = "",
        max_length: int = 256,
        type_anywhere: bool = False,
        **options: Unpack[WidgetOptions],
    ) -> None:
        if not (isinstance(max_length, int) and 1 <= max_length <= MAX_LINE_LENGTH):
            raise BadValueError(f"A TextField's max_length is from 1 to {MAX_LINE_LENGTH:,}, not {max_length!r}.")
        for name, function in (("on_change", on_change), ("on_submit", on_submit)):
            if function is not None:
                check_function(function, f"A TextField's {name}", "world", "text")
        self.editor, self.on_change, self.on_submit = LineEditor(max_length), on_change, on_submit
        super().__init__(**options)
        self.value, self.placeholder = value, placeholder
        self._first_value, self.type_anywhere = self.value, bool(type_anywhere)

    def assign(self, name: str, given: object) -> None:
        super().assign(name, given)
        if name == "value" and self.value != self.editor.text:
            self.editor.reset(self.value)

    def texts(self) -> list[str]:
        return [self.editor.text or self.placeholder]

    def on_text(self, text: str, host: Host) -> None:
        before = self.editor.text
        self.editor.insert(text)
        self._edited(before, host)

    def on_key(self, key: KeyPress, host: Host) -> bool:
        before = self.editor.text
        if key.pad and key.name in ("left", "right"):
            return False
        if key.pad and key.name == "enter":
            host.open_keyboard(self)
        elif key.name == "enter" and self.on_submit is not None:
            self._draft = False
            self.touch()
            host.call(self.on_submit, before)
        elif self.editor.press(key):
            self._edited(before, host)
        else:
            return key.name == "space"
        return True

    def on_click(self, x: float, y: float, host: Host) -> bool:
        self.on_drag(x, y, host)
        self.editor.anchor = self.editor.cursor
        return True

    def on_drag(self, x: float, y: float, host: Host) -> None:
        offsets = self.editor.offsets()
        along = x - self.box.x - _PAD + offsets[min(self.editor.first_visible, len(offsets) - 1)]
        self.editor.cursor = min(range(len(offsets)), key=lambda index: abs(offsets[index] - along))
        self.touch()

    def place(self, box: Rect) -> None:
        self.box = box
        if self.focused:
            self.editor.scroll_to_cursor(max(box.width - 2 * _PAD, 0))
        else:  # Or a long value would show only its end.
            self.editor.first_visible = 0

    def paint(self, canvas: Canvas) -> None:
        box, editor, offsets = self.box, self.editor, self.editor.offsets()
        canvas.panel(*box, "inset")
        canvas.outline(*box, "accent" if self.focused else "control")
        room, top, first = box.width - 2 * _PAD, box.y + (box.height - LINE_HEIGHT) // 2, editor.first_visible
        left, last = box.x + _PAD - offsets[first], sum(offset - offsets[first] <= room for offset in offsets) - 1
        if self.focused:
            start, end = (offsets[min(max(index, first), last)] for index in editor.selection)
            canvas.rectangle(left + start - 1, top, end - start, LINE_HEIGHT, (*canvas.color("accent")[:3], 0.35))
            canvas.rectangle(left + offsets[editor.cursor] - 1, top, 1, LINE_HEIGHT, "accent")
        if editor.text:
            canvas.text(box.x + _PAD, top, editor.text[first:last], "text" if self.usable else "faint")
        else:
            canvas.text(box.x + _PAD + 1, top, ellipsize(self.placeholder, room), "faint")

    def _edited(self, before: str, host: Host) -> None:
        self.touch()
        self._draft = True
        if self.editor.text != before:
            if "value" not in self._functions:
                self.value = self.editor.text
            host.call(self.on_change, self.editor.text)

    def _follow(self, world: World) -> bool:
        self._draft &= self.focused
        if outdated := not self._draft and self.editor.text != self.value:
            self.editor.reset(self.value)
        return outdated

    def _inherit(self, old: Self) -> bool:
        if (self.placeholder, self._first_value) == (old.placeholder, old._first_value) or "value" in self._functions:
            self.editor = old.editor
            if "value" not in self._functions:
                self.__dict__["value"] = old.value
        return self.editor is old.editor

    def _natural_width(self) -> int:
        return _WIDTH
