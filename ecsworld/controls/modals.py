"""The stack of modal screens, and the routing of input events to the top one."""

from collections.abc import Callable, Collection
from typing import NamedTuple, Protocol

from ecsworld.core.hud import Hud
from ecsworld.core.input import Clipboard, Devices, Input, Pointer, Typed
from ecsworld.core.keys import PAD_STICKS
from ecsworld.core.screen import Screen
from ecsworld.core.time import Time
from ecsworld.ecs.ownership import Ownership

REPEAT_DELAY, REPEAT_INTERVAL, PAD_REPEAT_INTERVAL = 0.4, 1 / 30, 1 / 10
_REPEATING_KEYS = ("left", "right", "up", "down", "pageup", "pagedown", "backspace", "delete", "tab")
_REPEATING_PAD_KEYS = ("pad_left", "pad_right", "pad_up", "pad_down", *PAD_STICKS)
_POINTER_KEYS = ("mouse_left", "mouse_right", "mouse_middle", "wheel_up", "wheel_down")


class PointerTarget(Protocol):
    """Widgets that the pointer can reach. Positions are in pixels."""

    def handle_pointer(self, x: float, y: float) -> bool:
        """Returns whether it needs repainting."""

    def handle_press(self, key: str, ctrl: bool, shift: bool) -> bool:
        """Takes a key, a button or a notch of the wheel. Returns whether a widget was clicked."""

    def end_drag(self) -> None: ...


class Overlay(PointerTarget, Protocol):
    def covers(self, x: float, y: float) -> bool:
        """Whether a click there is its own, and not the game's."""


class ModalScreen(PointerTarget, Protocol):
    """What the stack needs of a screen. `screens.page.Page` implements it with widgets."""

    passthrough_actions: Collection[str]
    """Input actions that still reach the game."""
    captures_all_keys: bool
    """Whether the left button and the wheel count as keys, and nothing repeats."""
    hides: Collection[str]
    """What of the HUD is not to be shown behind it."""
    pauses: bool
    anchor: str

    def update(self) -> bool:
        """Brings its values and layout up to date. Returns whether it needs repainting."""

    def on_close(self) -> None: ...
    def on_text(self, text: str) -> None: ...
    def clear_hover(self) -> None: ...


class _Press(NamedTuple):
    key: str
    ctrl: bool
    shift: bool


class Modals:
    """Only the top screen is drawn. While there is one, the pointer is free and no action is pressed or held."""

    def __init__(
        self, ownership: Ownership, devices: Devices, actions: Input, screen: Screen, time: Time, hud: Hud
    ) -> None:
        self._time, self._hud = time, hud
        self._ownership, self._devices, self._actions, self._screen = ownership, devices, actions, screen
        self._openers: dict[str, Callable[[], ModalScreen | None]] = {}
        self._repeating: _Press | None = None
        self._repeat_in, self._just_pressed = 0.0, False
        self._opening_key: str | None = None
        self.screens: list[ModalScreen] = []
        """From the bottom up."""
        self.overlay: Overlay | None = None
        """The HUD's widgets, which a free pointer reaches while no screen is open."""
        self.revision = 0
        """Changes whenever the top screen needs repainting."""
        self.clicked = False
        """Set when a widget handles a click. Whoever plays the click sound clears it."""

    @property
    def top(self) -> ModalScreen | None:
        return self.screens[-1] if self.screens else None

    @property
    def clipboard(self) -> Clipboard:
        return self._devices.clipboard

    @property
    def repeating(self) -> bool:
        return self._repeating is not None

    @property
    def pointer(self) -> Pointer:
        """Until it has moved, it is on nothing."""
        return self._devices.pointer or Pointer(-1, -1)

    def open_on(self, action: str, make: Callable[[], ModalScreen | None]) -> None:
        """Opens what make returns as the key goes down, so that keys typed later in the same frame reach it."""
        made: list[ModalScreen] = []

        def opener() -> ModalScreen | None:
            made[:] = filter(None, [make()])
            return made[0] if made else None

        def undo() -> None:
            del self._openers[action]
            for modal in made:
                self.close_screen(modal)

        self._openers[action] = opener
        self._ownership.on_revoke(undo)

    def open(self, modal: ModalScreen) -> None:
        self.cancel_held_input()
        self.screens.append(modal)
        self._devices.down.clear()
        if modal.pauses:
            self._time.pauses.add(modal)
        self._top_changed()

    def remove(self, modal: ModalScreen) -> None:
        """Closes it, wherever it is in the stack."""
        if modal in self.screens:
            self.cancel_held_input()
            self.screens.remove(modal)
            self._time.pauses.discard(modal)
            self._top_changed()
            modal.on_close()

    def close_screen(self, modal: ModalScreen) -> None:
        """Also closes the screens above it."""
        for each in reversed(self.screens[self.screens.index(modal) :] if modal in self.screens else ()):
            self.remove(each)

    def close_all(self) -> None:
        if self.screens:
            self.close_screen(self.screens[0])

    def repaint(self) -> None:
        self.revision += 1
        self._screen.stale = True

    def laid_out_top(self) -> ModalScreen | None:
        """The top screen, with its layout brought up to date."""
        modal = self.top
        if modal is not None and modal.update():
            self.repaint()
        # One of its functions may have closed it, or opened another.
        return modal if modal is self.top else self.laid_out_top()

    def handle_event(self, event: Pointer | Typed) -> None:
        if isinstance(event, Pointer):
            if (target := self.laid_out_top() or self.overlay) is not None and target.handle_pointer(*event):
                self.repaint()
        elif self._opening_key is None and (modal := self.laid_out_top()) is not None:
            modal.on_text(event.text)
            self.repaint()

    def handle_key(self, key: str, down: bool) -> bool:
        """Returns whether the event is consumed, and so hidden from the game."""
        if not down:
            if key == "mouse_left" and (target := self.top or self.overlay) is not None:
                target.end_drag()
            self._repeating = None if self._repeating and self._repeating.key == key else self._repeating
            self._opening_key = None if self._opening_key == key else self._opening_key
            return False
        self._opening_key = None
        if (modal := self.laid_out_top()) is None:
            return self._press_overlay(key) or self._open_for(key)
        if any(key in self._actions.keys(action) for action in filter(self._actions.has, modal.passthrough_actions)):
            return False
        held = self._devices.modifiers
        # On Windows, AltGr is Ctrl and Alt.
        press = _Press(key, ("ctrl" in held and "alt" not in held) or "command" in held, "shift" in held)
        repeats = key in (*_REPEATING_KEYS, *_REPEATING_PAD_KEYS) and not modal.captures_all_keys
        self._repeating = press if repeats else None
        self._repeat_in, self._just_pressed = REPEAT_DELAY, True
        self.clicked |= modal.handle_press(*press)
        self.repaint()
        return True

    def repeat_held_key(self, dt: float) -> None:
        """At most once a frame."""
        if self._repeating is None:
            return
        # The frame of the press began before the key went down, so its dt does not count.
        self._repeat_in -= 0 if self._just_pressed else dt
        self._just_pressed = False
        if self._repeat_in <= 1e-6 and (modal := self.laid_out_top()) is not None and self._repeating:
            self._repeat_in = PAD_REPEAT_INTERVAL if self._repeating.key in _REPEATING_PAD_KEYS else REPEAT_INTERVAL
            modal.handle_press(*self._repeating)
            self.repaint()

    def cancel_held_input(self) -> None:
        """Ends any drag and key repeat."""
        self._repeating = self._opening_key = None
        if (target := self.top or self.overlay) is not None:
            target.end_drag()

    def _press_overlay(self, key: str) -> bool:
        overlay = self.overlay
        if overlay is None or key not in _POINTER_KEYS or self._actions.capture or not overlay.covers(*self.pointer):
            return False
        self.clicked |= overlay.handle_press(key, False, False)
        self.repaint()
        return True

    def _open_for(self, key: str) -> bool:
        for action, make in self._openers.items():
            if key in self._actions.keys(action) and action not in self._actions.muted and (modal := make()):
                self.open(modal)
                # The character that this key types is not meant for the screen that it opens.
                self._opening_key = key
                return True
        return False

    def _top_changed(self) -> None:
        self._screen.pointer_free = bool(self.screens)
        self._hud.covered = {part for modal in self.screens for part in modal.hides}
        if self.top is not None:
            self.top.clear_hover()
        self.repaint()
