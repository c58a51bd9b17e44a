"""Labels, buttons, and controls that show and change a value."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

from ecsworld.ui.canvas import Canvas
from ecsworld.ui.font import LINE_HEIGHT, text_width
from ecsworld.ui.theme import ACCENT, CONTROL, CONTROL_HOVERED, FAINT, INSET, MUTED, ROW_HEIGHT, WHITE, Rgba
from ecsworld.ui.widget import KeyPress, Widget
from ecsworld.ui.wrapping import ellipsize, wrap_text

T = TypeVar("T")
ACTIVATE_KEYS = ("enter", "space")
_SIDEWAYS = {"left": -1, "right": 1}
_PAD = 6
_SLIDER_VALUE_WIDTH = 53
_TEXT_TOP = (ROW_HEIGHT - LINE_HEIGHT) // 2


class Label(Widget):
    """Wrapped text. With one_line it is ellipsized instead, and lines up with the controls beside it."""

    focusable = False

    def __init__(self, label: str, color: Rgba = MUTED, align: float = 0.0, one_line: bool = False) -> None:
        self.label, self.color, self._align, self._one_line = label, color, align, one_line
        self._lines: list[str] = []

    def layout(self, x: int, y: int, width: int) -> None:
        super().layout(x, y, width)
        self._lines = [ellipsize(self.label, width)] if self._one_line else wrap_text(self.label, width)
        self.height = ROW_HEIGHT if self._one_line else len(self._lines) * (LINE_HEIGHT + 1)

    def paint(self, canvas: Canvas) -> None:
        for number, line in enumerate(self._lines):
            y = self.y + number * (LINE_HEIGHT + 1) + _TEXT_TOP * self._one_line
            canvas.text(self.x + self.width * self._align, y, line, self.color, self._align)


class Heading(Widget):
    """Names the rows below it."""

    focusable = False
    height = LINE_HEIGHT + 3

    def __init__(self, label: str) -> None:
        self.label = label

    def paint(self, canvas: Canvas) -> None:
        text = ellipsize(self.label, self.width - 20)
        end = int(text_width(text)) + 5
        canvas.text(self.x, self.y + 2, text, FAINT)
        canvas.rectangle(self.x + end, self.y + 8, self.width - end, 1, CONTROL)


class Button(Widget):
    def __init__(self, label: str, action: Callable[[], object], color: Rgba = WHITE, width: int | None = None) -> None:
        self.label, self.action, self.color, self.fixed_width = label, action, color, width

    def paint(self, canvas: Canvas) -> None:
        self.paint_background(canvas)
        text = ellipsize(self.label, self.width - 6)
        canvas.text(self.x + self.width / 2, self.y + (self.height - LINE_HEIGHT) // 2, text, self.color, 0.5)

    def on_key(self, key: KeyPress) -> bool:
        return key.name in ACTIVATE_KEYS and self.on_click(0, 0)

    def on_click(self, x: float, y: float) -> bool:
        self.action()
        return True


class Control(Widget, Generic[T]):
    """A label on the left and a value on the right. It stores no value, so it is never out of date."""

    def __init__(self, label: str, get_value: Callable[[], T], set_value: Callable[[T], object]) -> None:
        self.label, self.get_value, self.set_value = label, get_value, set_value

    @property
    def value_span(self) -> tuple[int, int]:
        """The left and right of the value."""
        return self.x + self.width * 2 // 5, self.x + self.width - _PAD

    def paint(self, canvas: Canvas) -> None:
        self.paint_background(canvas)
        canvas.text(self.x + _PAD, self.y + _TEXT_TOP, ellipsize(self.label, self.value_span[0] - self.x - _PAD - 2))


class Toggle(Control[bool]):
    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        on, left = self.get_value(), self.value_span[1] - 19
        canvas.text(left - 5, self.y + _TEXT_TOP, "On" if on else "Off", ACCENT if on else MUTED, 1)
        canvas.panel(left, self.y + 4, 19, 9, ACCENT if on else INSET)
        canvas.panel(left + 1 + 10 * on, self.y + 5, 7, 7, (0.1, 0.12, 0.17, 1.0) if on else FAINT)

    def on_key(self, key: KeyPress) -> bool:
        if key.name in _SIDEWAYS:
            self.set_value(key.name == "right")
            return True
        return key.name in ACTIVATE_KEYS and self.on_click(0, 0)

    def on_click(self, x: float, y: float) -> bool:
        self.set_value(not self.get_value())
        return True


class Choice(Control[T]):
    def __init__(
        self, label: str, get_value: Callable[[], T], set_value: Callable[[T], object], titles: Mapping[T, str]
    ) -> None:
        super().__init__(label, get_value, set_value)
        self._titles = titles

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        (left, right), y = self.value_span, self.y + _TEXT_TOP
        title = self._titles.get(self.get_value(), str(self.get_value()))
        canvas.text((left + right) / 2, y, ellipsize(title, right - left - 16), ACCENT, 0.5)
        for step in range(4):
            for x in (left + step, right - 1 - step):
                canvas.rectangle(x, self.y + ROW_HEIGHT // 2 - step, 1, 1 + 2 * step, MUTED)

    def on_key(self, key: KeyPress) -> bool:
        if used := key.name in (*_SIDEWAYS, *ACTIVATE_KEYS):
            self._step(_SIDEWAYS.get(key.name, 1))
        return used

    def on_click(self, x: float, y: float) -> bool:
        left, right = self.value_span
        self._step(-1 if left - _PAD <= x < left + (right - left) / 4 else 1)
        return True

    def _step(self, step: int) -> None:
        if values := list(self._titles):
            value = self.get_value()
            self.set_value(values[(values.index(value) + step) % len(values) if value in values else 0])


class Slider(Control[float]):
    """stops are in ascending order, and are spaced evenly whatever their values."""

    def __init__(
        self,
        label: str,
        get_value: Callable[[], float],
        set_value: Callable[[float], object],
        stops: Sequence[float],
        title: Callable[[float], str] = str,
    ) -> None:
        super().__init__(label, get_value, set_value)
        self._stops, self._title = stops, title

    @property
    def track(self) -> tuple[int, int]:
        left, right = self.value_span
        return left + 2, right - _SLIDER_VALUE_WIDTH

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        (left, right), value = self.track, self.get_value()
        nearest = min(range(len(self._stops)), key=lambda stop: abs(self._stops[stop] - value))
        knob = left + round((right - left) * nearest / (len(self._stops) - 1))
        canvas.rectangle(left, self.y + 7, right - left, 3, CONTROL_HOVERED)
        canvas.rectangle(left, self.y + 7, knob - left, 3, ACCENT)
        canvas.panel(knob - 2, self.y + 3, 5, 11, WHITE)
        canvas.text(self.value_span[1], self.y + _TEXT_TOP, self._title(value), ACCENT, 1)

    def on_key(self, key: KeyPress) -> bool:
        value, stops = self.get_value(), self._stops
        if key.name == "left":
            self.set_value(max((stop for stop in stops if stop < value), default=value))
        elif key.name == "right":
            self.set_value(min((stop for stop in stops if stop > value), default=value))
        elif key.name in ("home", "end"):
            self.set_value(stops[0 if key.name == "home" else -1])
        else:
            return False
        return True

    def on_click(self, x: float, y: float) -> bool:
        left, right = self.track
        if on_track := left - _PAD <= x <= right + _PAD:
            self.on_drag(x, y)
        return on_track

    def on_drag(self, x: float, y: float) -> None:
        left, right = self.track
        along = min(max((x - left) / max(right - left, 1), 0), 1)
        if (stop := self._stops[round(along * (len(self._stops) - 1))]) != self.get_value():
            self.set_value(stop)
