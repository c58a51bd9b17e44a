"""The widgets for one field: its name, its value, and why an edit was refused."""

from collections.abc import Callable
from functools import partial

from ecsworld.controls.modals import Modals
from ecsworld.ecs.entity import Entity
from ecsworld.inspector.fields import LiveField
from ecsworld.inspector.formats import BoolFormat, ChoiceFormat, ColorFormat, EntityFormat, Format, TextFormat
from ecsworld.inspector.links import EntityLink
from ecsworld.inspector.value_box import HEIGHT, ValueBox
from ecsworld.widgets import Button, Checkbox, Choice, Column, Row, Text, Widget
from ecsworld.widgets.text import width_of

_ROOM_FOR_VECTORS = 210
"""In a narrower panel, a vector's name has a line of its own."""
_LABEL_SHARE = 0.3
_INDENT = 6
"""Lines a name up with a Checkbox's."""


class FieldRow(Column):
    """Its widgets hold constants, which sync assigns, so a field that has not changed costs only its read."""

    def __init__(self, field: LiveField, width: int, go_to: Callable[[Entity], object]) -> None:
        super().__init__(gap=1)
        self.field, self._panel_width, self._go_to = field, width, go_to
        self.boxes: list[ValueBox] = []
        self.refusal = Text(color="error")
        self._built_for: Format | None = None
        self._link: EntityLink | None = None
        self.sync()

    def sync(self, force: bool = False) -> None:
        if self.field.poll() or force or self._built_for is None:
            if self.field.format != self._built_for:
                self._build()
            self._show()
            self.field.world.resource(Modals).repaint()
        if self._link is not None:
            self._link.point_at(self.field.value or None)

    def _build(self) -> None:
        form, name = self.field.format, self.field.name
        self._built_for, self._link = form, None
        self.boxes = [ValueBox(partial(self._enter, box), self._forget_refusal) for box in range(form.boxes)]
        self._control: Widget
        line: Widget
        if isinstance(form, BoolFormat):
            self._control = line = Checkbox(name, False, lambda _, on: self._assign(on), height=HEIGHT)
        elif isinstance(form, ChoiceFormat):
            options = dict(enumerate(form.titles()))
            self._control = Choice(name, options, 0, lambda _, at: self._assign(form.options[at]), height=HEIGHT)
            line = self._control
        elif self.boxes:
            self._control = Column(width=HEIGHT, height=HEIGHT, visible=isinstance(form, ColorFormat))
            self._clear = Button("x", lambda _: self._assign(None), width=HEIGHT, height=HEIGHT)
            self._clear.tooltip, self._clear.visible = f"Set {name} to None", self.field.optional
            line = self._labelled(Row(self.boxes, self._control, self._clear, gap=2, grow=True))
            self._link = EntityLink(self.field.world, self._go_to, "Go to ") if isinstance(form, EntityFormat) else None
        else:
            self._control = Text()
            line = self._labelled(Column(self._control, padding=2, grow=True))
        self.set_children(line, self._link, self.refusal)

    def _labelled(self, value: Widget) -> Widget:
        name, room = self.field.name, int(self._panel_width * _LABEL_SHARE)
        label = Row(Column(width=_INDENT), Text(name, wrap=False), gap=0)
        if len(self.boxes) > 1 and self._panel_width < _ROOM_FOR_VECTORS:
            return Column(label, value, gap=1)
        label.width = min(max(room, width_of(name) + _INDENT), self._panel_width // 2) if name else _INDENT
        return Row(label, value, gap=2)

    def _show(self) -> None:
        field, form, control = self.field, self.field.format, self._control
        if isinstance(form, BoolFormat | ChoiceFormat):
            control.assign("value", form.index(field.value) if isinstance(form, ChoiceFormat) else field.value)
        elif not self.boxes:
            control.assign("text", field.texts[0])
            control.assign("color", "error" if field.unreadable else "muted")
        else:
            self._clear.enabled = field.value is not None
            for box, text in zip(self.boxes, field.texts, strict=True):
                box.placeholder = "None" if field.value is None else "empty" * isinstance(form, TextFormat)
                box.show(text)
                box.tooltip = text if width_of(text) > self._panel_width // 2 else ""
            if isinstance(form, ColorFormat):
                swatch = field.value and [min(part, 1) if part > 0 else 0 for part in field.value]
                control.assign("background", swatch or "inset")

    def _enter(self, box: int, text: str) -> bool:
        return self._report(self.field.enter(text, box))

    def _assign(self, value: object) -> None:
        self._report(self.field.assign(value))

    def _report(self, refusal: str) -> bool:
        self.refusal.text = refusal
        # Forced, since a checkbox that was refused has switched itself.
        self.sync(force=True)
        return not refusal

    def _forget_refusal(self) -> None:
        self.refusal.text = ""
