"""A screen on which the mouse, the keys and a gamepad move stacks among Slots."""

from ecsworld.core.input import Devices
from ecsworld.ecs.world import World
from ecsworld.screens.page import Page
from ecsworld.screens.slot_cursor import SlotCursor, verb_of
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.font import LINE_HEIGHT
from ecsworld.ui.line_editor import KeyPress
from ecsworld.widgets import TextField, Widget
from ecsworld.widgets.slots import SLOT_SIZE, Slot, paint_stack
from ecsworld.widgets.text import width_of
from ecsworld.widgets.widget import Rect

_HINTS_HEIGHT, _HINTS_GAP = LINE_HEIGHT + 5, 3
_WORD_GAP, _HINT_GAP = 4, 12


class SlotsPage(Page):
    """With no Slots on it, it is as any Page."""

    def __init__(self, world: World, content: Widget, panel: bool) -> None:
        super().__init__(world, content, panel)
        self.cursor = SlotCursor(self)
        self._pointer = -1.0, -1.0
        self._released = False
        self._hints: list[tuple[str, str]] = []

    def refresh(self) -> bool:
        changed = super().refresh()
        self.cursor.check()
        return changed

    def update(self) -> bool:
        changed = super().update()
        if self._released:
            self._released = False
            self.cursor.release(*self._pointer, self._slot_at(*self._pointer))
            super().update()
            changed = True
        before, self._hints = self._hints, self.cursor.hints(self._device()) if self.cursor.slots else []
        return changed or self._hints != before

    def handle_pointer(self, x: float, y: float) -> bool:
        self._pointer = x / self._unit, y / self._unit
        return super().handle_pointer(x, y) or self.cursor.carried is not None

    def handle_press(self, key: str, ctrl: bool, shift: bool) -> bool:
        if key not in ("mouse_left", "mouse_right") or not self.cursor.slots:
            return super().handle_press(key, ctrl, shift)
        cursor, right, self._navigated = self.cursor, key == "mouse_right", False
        self._pointer = x, y = self.modals.pointer.x / self._unit, self.modals.pointer.y / self._unit
        if (slot := self._slot_at(x, y)) is not None:
            picking = cursor.carried is None and not right
            self.set_focus(slot)
            cursor.act("send" if shift else "split" if right else "move", slot)
            cursor.drag_start = (x, y) if picking else None
            return True
        if cursor.carried is not None and not self.root.box.contains(x, y):
            cursor.throw(one=right)
            return False
        cursor.cancel()
        return super().handle_press(key, ctrl, shift)

    def end_drag(self) -> None:
        """The drop waits for update, since this is also called just before the screen is closed or covered."""
        super().end_drag()
        if self.world.resource(Devices).lost_focus:
            self.cursor.cancel()
        self._released = self.cursor.drag_start is not None

    def clear_hover(self) -> None:
        super().clear_hover()
        self.cursor.cancel()

    def on_close(self) -> None:
        super().on_close()
        self.cursor.cancel()

    def on_key(self, key: KeyPress) -> None:
        if (verb := verb_of(key)) is not None and (slot := self.slot_for(key)) is not None:
            if verb in ("move", "split", "send"):
                self.focus_on(slot)
            self.cursor.act(verb, slot)
        elif key.pad == "pad_b" and self.cursor.carried is not None:
            self.cursor.cancel()
        else:
            if key.name == "tab" and isinstance(self.focus, Slot):
                # It leaves the grid, and does not visit every slot.
                self.set_focus(self.focus.grid.children[0 if key.shift else -1])
            super().on_key(key)

    def slot_for(self, key: KeyPress) -> Slot | None:
        """The one that a key would act on. Digits and Delete go by the pointer, if that was last used."""
        if (verb := verb_of(key)) is None or (isinstance(self.focus, TextField) and not key.pad):
            return None
        by_focus = self._navigated or key.pad or verb in ("move", "split", "send")
        target = self.focus if by_focus else self.hover
        return target if isinstance(target, Slot) and target in self.cursor.slots else None

    def room(self) -> Rect:
        room = super().room()
        return room._replace(height=max(room.height - _HINTS_HEIGHT - _HINTS_GAP, 1)) if self.cursor.slots else room

    def texts(self) -> list[str]:
        return super().texts() + [", ".join(map(": ".join, self._hints))] * bool(self._hints)

    def paint(self, canvas: Canvas) -> None:
        by_focus = self._device() != "mouse"
        if isinstance(self.focus, Slot):
            self.focus.marked = by_focus
        super().paint(canvas)
        if (carried := self.cursor.carried) is not None:
            x, y = (int(each) - SLOT_SIZE // 2 for each in self._pointer)
            if by_focus and self.focus is not None:
                x, y = self.focus.box.x + SLOT_SIZE // 4, self.focus.box.y - SLOT_SIZE // 3
            paint_stack(self.world, canvas, Rect(x, y, SLOT_SIZE, SLOT_SIZE), carried.stack, carried.count)

    def paint_tooltip(self, canvas: Canvas, widget: Widget | None) -> None:
        if self._hints:
            self._paint_hints(canvas)
        if self.cursor.carried is None:
            super().paint_tooltip(canvas, widget)

    def _paint_hints(self, canvas: Canvas) -> None:
        hints, box = list(self._hints), self.root.box
        while (width := sum(width_of(a) + _WORD_GAP + width_of(b) + _HINT_GAP for a, b in hints)) > canvas.width:
            hints.pop()
        x, y = max(min(box.x + (box.width - width) // 2, canvas.width - width), 0), box.bottom + _HINTS_GAP
        canvas.panel(x, y, width, _HINTS_HEIGHT, "panel")
        x += _HINT_GAP // 2
        for control, does in hints:
            canvas.text(x, y + 2, control, "accent")
            canvas.text(x := x + width_of(control) + _WORD_GAP, y + 2, does, "muted")
            x += width_of(does) + _HINT_GAP

    def _device(self) -> str:
        return "pad" if self.world.resource(Devices).using_pad else "keys" if self._navigated else "mouse"

    def _slot_at(self, x: float, y: float) -> Slot | None:
        return next((each for each in self.root.hit_test(x, y) if isinstance(each, Slot)), None)
