"""The modal screens that are open, and the passing of events to the one on top."""

from collections.abc import Callable

from ecsworld.core.input import Devices, Input, Pointer, Typed
from ecsworld.core.screen import Screen
from ecsworld.ecs.ownership import Ownership
from ecsworld.ui.canvas import Canvas, unit_for
from ecsworld.ui.modal import Modal
from ecsworld.ui.widget import Key, Widget

REPEAT_DELAY, REPEAT_INTERVAL = 0.4, 1 / 30
_REPEATING = ("left", "right", "up", "down", "pageup", "pagedown", "backspace", "delete", "tab")
_WHEEL = {"wheel_up": -1, "wheel_down": 1}


class Modals:
    """Only the top one is drawn. While there is one, the pointer is free and no action is pressed or held."""

    def __init__(self, ownership: Ownership, devices: Devices, actions: Input, screen: Screen) -> None:
        self._ownership, self._devices, self._actions, self._screen = ownership, devices, actions, screen
        self._openers: dict[str, Callable[[], Modal | None]] = {}
        self._pointer = Pointer(-1, -1)
        self._dragged: Widget | None = None
        self._repeating: Key | None = None
        self._repeat_in, self._just_pressed = 0.0, False
        self._opening_key: str | None = None
        self.open_now: list[Modal] = []
        self.revision = 0
        self.clicked = False
        """Whether a widget has used a click, until someone has made the sound of it."""

    @property
    def top(self) -> Modal | None:
        return self.open_now[-1] if self.open_now else None

    @property
    def pointer(self) -> tuple[float, float]:
        """In the canvas's units."""
        unit = unit_for(self._screen.width, self._screen.height)
        return self._pointer.x / unit, self._pointer.y / unit

    @property
    def hides_messages(self) -> bool:
        return self.top is not None and self.top.hides_messages

    @property
    def repeating(self) -> bool:
        return self._repeating is not None

    def open_on(self, action: str, make: Callable[[], Modal | None]) -> None:
        """Opens what make returns at the very press, so that keys typed later in the same frame reach it."""
        made: list[Modal] = []

        def opener() -> Modal | None:
            made[:] = filter(None, [make()])
            return made[0] if made else None

        def undo() -> None:
            del self._openers[action]
            for modal in made:
                self.dismiss(modal)

        self._openers[action] = opener
        self._ownership.on_revoke(undo)

    def open(self, modal: Modal) -> None:
        modal.stack = self
        self.open_now.append(modal)
        self._devices.down.clear()
        self._changed_top()
        modal.opened()

    def dismiss(self, modal: Modal) -> None:
        """Closes it, and those over it."""
        while modal in self.open_now:
            closing = self.open_now.pop()
            self._changed_top()
            closing.closed()

    def refresh(self) -> None:
        """Has the top one painted again."""
        self.revision += 1
        self._screen.stale = True

    def paint(self, canvas: Canvas) -> None:
        if (modal := self.arranged()) is not None:
            for widget in modal.root.family():
                widget.focused, widget.hovered = widget is modal.focus, widget is modal.hover
            modal.paint(canvas)

    def arranged(self) -> Modal | None:
        """The top one, with its widgets in their places and the focus on one that it still has."""
        if (modal := self.top) is not None:
            unit = unit_for(self._screen.width, self._screen.height)
            size = self._screen.width // unit, self._screen.height // unit
            modal.arrange(*size)
            focusable = [widget for line in modal.root.lines() for widget in line]
            if modal.focus not in focusable and (focusable or modal.focus):
                modal.focus = focusable[0] if focusable else None
                modal.arrange(*size)
        return modal

    def take(self, event: Pointer | Typed) -> None:
        if isinstance(event, Pointer):
            self._pointer = event
            if self._dragged is not None and self.arranged():
                self._dragged.on_drag(*self.pointer)
                self.refresh()
            elif self.top is not None:
                self._hover(self.top)
        elif self._opening_key is None and (modal := self.arranged()) is not None:
            modal.on_text(event.text)
            self.refresh()

    def take_key(self, name: str, down: bool) -> bool:
        """Returns whether the game is not to see it."""
        if not down:
            self._dragged = None if name == "mouse_left" else self._dragged
            self._repeating = None if self._repeating and self._repeating.name == name else self._repeating
            self._opening_key = None if self._opening_key == name else self._opening_key
            return False
        self._opening_key = None
        if (modal := self.arranged()) is None:
            return self._open_for(name)
        if any(name in self._actions.keys(action) for action in filter(self._actions.has, modal.lets_through)):
            return False
        self._press(modal, name)
        return True

    def _press(self, modal: Modal, name: str) -> None:
        held = self._devices.modifiers
        # On Windows, AltGr is Ctrl and Alt.
        ctrl = ("ctrl" in held and "alt" not in held) or "command" in held
        key = Key(name, ctrl, "shift" in held, self._devices.clipboard)
        self._repeating = key if name in _REPEATING and not modal.wants_any_key else None
        self._repeat_in, self._just_pressed = REPEAT_DELAY, True
        if modal.wants_any_key or not (name in _WHEEL or name == "mouse_left"):
            modal.on_key(key)
        elif name in _WHEEL:
            modal.on_wheel(*self.pointer, _WHEEL[name])
            self.arranged()
            self._hover(modal)
        else:
            used = modal.on_click(*self.pointer)
            self.clicked |= used is not None
            self._dragged = used if self.top is modal else None
        self.refresh()

    def repeat(self, dt: float) -> None:
        """A key that is held acts again, at most once a frame."""
        if self._repeating is None:
            return
        # The time before the frame of the press is not time held.
        self._repeat_in -= 0 if self._just_pressed else dt
        self._just_pressed = False
        if self._repeat_in <= 1e-6 and (modal := self.arranged()) is not None:
            self._repeat_in = REPEAT_INTERVAL
            modal.on_key(self._repeating)
            self.refresh()

    def let_go(self) -> None:
        self._dragged = self._repeating = self._opening_key = None

    def _open_for(self, name: str) -> bool:
        for action, make in self._openers.items():
            if name in self._actions.keys(action) and action not in self._actions.muted and (modal := make()):
                self.open(modal)
                # What that key types is not meant for the screen that it opens.
                self._opening_key = name
                return True
        return False

    def _hover(self, modal: Modal) -> None:
        hover = next((widget for widget in modal.root.under(*self.pointer) if widget.focusable), None)
        if hover is not modal.hover:
            modal.hover = hover
            self.refresh()

    def _changed_top(self) -> None:
        self.let_go()
        self._screen.pointer_free = bool(self.open_now)
        if self.top is not None:
            self.top.hover = None
        self.refresh()
