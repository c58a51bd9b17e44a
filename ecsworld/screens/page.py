"""One screen: a tree of widgets that has the keyboard, the mouse and the gamepad."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from ecsworld.controls.modals import Modals
from ecsworld.core.hud import HUD_PARTS, anchor_shares
from ecsworld.core.keys import is_pad_key
from ecsworld.core.screen import Screen
from ecsworld.core.settings import Settings
from ecsworld.ecs.world import World
from ecsworld.screens.focus import DIRECTIONS, focusable, neighbour
from ecsworld.screens.keyboard import keyboard_for
from ecsworld.ui.canvas import Canvas, pixels_per_unit
from ecsworld.ui.line_editor import KeyPress
from ecsworld.widgets import Column, Scroll, TextField, Widget
from ecsworld.widgets.scroll import STEP, reveal, scrolls_around
from ecsworld.widgets.tree import WHEEL_KEYS, WidgetTree
from ecsworld.widgets.widget import Rect

if TYPE_CHECKING:
    from ecsworld.controls.modals import ModalScreen

MARGIN = 6
_PADDING = 10
_LEAST_WIDTH = 120
_WHEEL = WHEEL_KEYS | {"pad_right_up": -1, "pad_right_down": 1}
_PAD_KEYS = {"pad_a": "enter", "pad_b": "escape", "pad_x": "delete"}
_PAD_KEYS |= {"pad_left_shoulder": "tab", "pad_right_shoulder": "tab"}
_PAD_KEYS |= {"pad_left_trigger": "pageup", "pad_right_trigger": "pagedown"}
_PAD_KEYS |= {f"{control}_{way}": way for control in ("pad", "pad_left") for way in DIRECTIONS}


def unit_of(world: World) -> int:
    """Pixels in a unit."""
    screen = world.resource(Screen)
    return pixels_per_unit(screen.width, screen.height, world.resource(Settings).ui_scale)


class _LastResort(Scroll):
    """Scrolls a screen as a whole, if it is too tall for the window even with its own lists at their shortest."""

    def full_height(self, width: int) -> int:
        return self._content_heights(width)[0]


class Page(WidgetTree):
    """Modals calls the first group of methods, in pixels. A built-in screen overrides the second."""

    passthrough_actions: Collection[str] = ()
    captures_all_keys = False
    hides: Collection[str] = HUD_PARTS
    pauses = False
    closable = True
    anchor = "center"

    def __init__(self, world: World, content: Widget, panel: bool = True, padding: int = _PADDING) -> None:
        self.content, self.modals = content, world.resource(Modals)
        scroll = _LastResort(content)
        framed = Column(scroll, padding=padding, background="panel", border="control") if panel else Column(scroll)
        super().__init__(world, framed)
        self.size = (0, 0)
        """The window's, in units."""
        self._unit = 1
        self._focus_number, self._focus_kept_for = 0, -1
        self._navigated = False
        """Whether the keys or a gamepad moved the focus, and the pointer has not moved since."""
        self.revision = 0
        """Goes up with each layout."""

    # Called by Modals

    def update(self) -> bool:
        screen, self._unit = self.world.resource(Screen), unit_of(self.world)
        before, self.size = self.size, (screen.width // self._unit, screen.height // self._unit)
        if changed := self.refresh() or self.size != before:
            self._keep_focus()
            # A function may show something about the focus.
            self.refresh()
            self.guard(self._place, self.room())
            self.revision += 1
        return changed

    def handle_pointer(self, x: float, y: float) -> bool:
        navigated, self._navigated = self._navigated, False
        return self.point(x / self._unit, y / self._unit) or navigated

    def handle_press(self, key: str, ctrl: bool, shift: bool) -> bool:
        x, y = (pixels / self._unit for pixels in self.modals.pointer)
        pad = key if is_pad_key(key) else ""
        if self.captures_all_keys or not (key in _WHEEL or key == "mouse_left"):
            shift |= key == "pad_left_shoulder"
            self.on_key(KeyPress(_PAD_KEYS.get(key, key), ctrl, shift, self.modals.clipboard, pad))
        elif pad:
            self._scroll_near_focus(_WHEEL[key] * STEP)
        elif key in _WHEEL:
            self.wheel(x, y, _WHEEL[key])
        elif self.root.box.contains(x, y):
            return self.click(x, y)
        else:
            self.on_click_outside()
        return False

    def end_drag(self) -> None:
        self.dragged = None

    def clear_hover(self) -> None:
        self.set_hover(None)

    # For screens to call and override

    def open(self, page: "ModalScreen") -> None:
        self.modals.open(page)

    def close(self) -> None:
        self.modals.close_screen(self)

    def on_close(self) -> None:
        self.set_focus(None)
        self.set_hover(None)

    def room(self) -> Rect:
        """Where it may lie."""
        return Rect(MARGIN, MARGIN, max(self.size[0] - 2 * MARGIN, 1), max(self.size[1] - 2 * MARGIN, 1))

    def paint(self, canvas: Canvas) -> None:
        if self.anchor == "center":
            canvas.rectangle(0, 0, canvas.width + 1, canvas.height + 1, "backdrop")
        self.guard(self.root.paint, canvas)
        self.paint_tooltip(canvas, self.hover or (self.focus if self._navigated else None))

    def on_key(self, key: KeyPress) -> None:
        """Gets every key, and every mouse button but the left. Override it to see them before the widgets do."""
        if self.focus is not None and self.focus.usable and self.focus.on_key(key, self):
            return
        if key.name == "escape" and self.closable:
            self.close()
        elif key.name in ("pageup", "pagedown"):
            self._turn_page(1 if key.name == "pagedown" else -1)
        elif key.name in DIRECTIONS:
            self._move_focus(key.name)
        elif len(key.name) == 1 and key.name.isalpha() and not (key.ctrl or isinstance(self.focus, TextField)):
            self._start_typing()
        elif self.focus is not None and (
            key.name == "tab" or (key.name == "enter" and isinstance(self.focus, TextField))
        ):
            order = self._tab_order()
            self.focus_on(order[(order.index(self.focus) + (-1 if key.shift else 1)) % len(order)])

    def is_typed(self, key: KeyPress) -> bool:
        """Whether it is a character for the focused text field."""
        return isinstance(self.focus, TextField) and not key.pad and (len(key.name) == 1 or key.name == "space")

    def on_text(self, text: str) -> None:
        if self.focus is not None and self.focus.usable:
            self.focus.on_text(text, self)

    def on_click_outside(self) -> None:
        pass

    def on_pick(self, widget: Widget) -> None:
        self.set_focus(widget)

    def open_keyboard(self, field: TextField) -> None:
        keyboard: Page = Page(self.world, keyboard_for(field, self, lambda: keyboard.close()))
        keyboard.hides = self.hides
        self.open(keyboard)

    def focus_on(self, widget: Widget) -> None:
        self.set_focus(widget)
        self.set_hover(None)
        reveal(widget)
        self._navigated = True

    def set_focus(self, widget: Widget | None) -> None:
        super().set_focus(widget)
        if widget is not None and widget in (order := self._tab_order()):
            self._focus_number = order.index(widget)

    def _start_typing(self) -> None:
        """It waits for a key to go down, so that a walking key which is still held types nothing."""
        for field in focusable(self.root):
            if isinstance(field, TextField) and field.type_anywhere:
                self.set_focus(field)
                reveal(field)
                field.editor.anchor, field.editor.cursor = 0, len(field.editor.text)
                return

    def _tab_order(self) -> list[Widget]:
        """A widget that is disabled keeps the focus, so that one press too many does not buy a shop's next thing."""
        return [each for each in self.root.walk() if each.interactive and (each.usable or each is self.focus)]

    def _keep_focus(self) -> None:
        """When the focused widget goes, the one that is now in its place gets the focus."""
        if self._focus_kept_for == Widget.reshapings:
            return
        self._focus_kept_for, order = Widget.reshapings, self._tab_order()
        if self.focus in order:
            self._focus_number = order.index(self.focus)
        else:
            self.set_focus(order[min(self._focus_number, len(order) - 1)] if order else None)

    def _place(self, room: Rect) -> None:
        padding = 2 * getattr(self.root, "padding", 0)
        wanted = self.content.wanted_width() if self.content.visible else 0
        width = min(max(wanted, _LEAST_WIDTH * (self.content.width is None)) + padding, room.width)
        inner = min(width - padding, self.content.width or width)
        height = min((self.content.heights(inner)[1] if self.content.visible else 0) + padding, room.height)
        across, down = anchor_shares(self.anchor)
        box = Rect(
            room.x + int((room.width - width) * across), room.y + int((room.height - height) * down), width, height
        )
        self.root.place(box)

    def _move_focus(self, direction: str) -> None:
        focus, down = self.focus, DIRECTIONS[direction][1]
        target = None if focus is None else neighbour(focus, direction)
        if down and (target is None or focus is None):
            # Text beyond the last widget is read before the focus wraps round.
            if self._scroll_near_focus(down * STEP) or not (order := self._tab_order()):
                return
            target = order[0 if down > 0 else -1]
        elif down and target is not None and focus is not None:
            for scroll in set(scrolls_around(focus)) & set(scrolls_around(target)):
                if scroll.distance_to(target) * down > scroll.box.height and scroll.scroll_by(down * STEP):
                    return
        if target is not None:
            self.focus_on(target)

    def _turn_page(self, down: int) -> None:
        scrolls = self._scrolls_near_focus()
        if scrolls and self.focus is not None and scrolls[0] in scrolls_around(self.focus):
            x, y = self.focus.box.x, self.focus.box.y + down * scrolls[0].box.height
            target = min(
                [self.focus, *focusable(scrolls[0])], key=lambda each: (abs(each.box.y - y), abs(each.box.x - x))
            )
            if target is not self.focus:
                self.focus_on(target)
                return
        if scrolls:
            scrolls[0].scroll_by(down * max(scrolls[0].box.height - STEP // 3, 1))

    def _scrolls_near_focus(self) -> list[Scroll]:
        around = [] if self.focus is None else [each for each in scrolls_around(self.focus) if each.overflow]
        return around or self.overflowing()

    def _scroll_near_focus(self, units: int) -> bool:
        """A list of widgets is left to the focus, unless that is in it."""
        around = [] if self.focus is None else scrolls_around(self.focus)
        return any(
            each.scroll_by(units) for each in self._scrolls_near_focus() if each in around or not focusable(each)
        )
