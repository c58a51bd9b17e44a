"""Checkbox, Slider and Choice: a label on the left, and a value on the right."""

import enum
import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self, Unpack

from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import to_number
from ecsworld.theme import Ink
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.font import LINE_HEIGHT
from ecsworld.ui.line_editor import KeyPress
from ecsworld.ui.wrapping import ellipsize
from ecsworld.widgets.button import ACTIVATE_KEYS
from ecsworld.widgets.text import width_of
from ecsworld.widgets.values import Given, Value, check_function, to_hashable, to_text
from ecsworld.widgets.widget import Host, Widget, WidgetOptions

OnChange = Callable[[World, Any], object]
_SIDEWAYS = {"left": -1, "right": 1}
_PAD = 6
_LONGEST_LABEL = 200
_SWITCH_WIDTH, _SLIDER_TEXT_WIDTH = 19, 53
_KEY_STEPS = 20
"""Presses that take a slider with no step from end to end."""


class Control(Widget):
    """It keeps a constant value, which the player changes. If that is a function, on_change must store it."""

    label = Value(to_text, "")
    value: Value[Any] = Value(lambda value: value, None)
    interactive = stretches = True

    def __init__(self, label: Given[object], value: Any, on_change: OnChange | None, options: WidgetOptions) -> None:
        super().__init__(**options)
        if on_change is not None:
            check_function(on_change, f"A {type(self).__name__}'s on_change", "world", "value")
        self.label, self.value, self.on_change = label, value, on_change
        self._first_value = self.value

    def change(self, value: object, host: Host) -> None:
        if value != self.value:
            if "value" not in self._functions:
                self.value = value
            host.call(self.on_change, value)

    def texts(self) -> list[str]:
        return [self.label, self._value_text()]

    def paint(self, canvas: Canvas) -> None:
        self.paint_control(canvas)
        label = ellipsize(self.label, self._value_span()[0] - self.box.x - _PAD - 2)
        canvas.text(self.box.x + _PAD, self._text_top(), label, self._ink("text"))

    def _inherit(self, old: Self) -> bool:
        """One that is made anew in each frame keeps what the player chose."""
        if "value" not in self._functions and (self.label, self._first_value) == (old.label, old._first_value):
            self.__dict__["value"] = old.value
        return True

    def _value_text(self) -> str:
        return ""

    def _value_width(self) -> int:
        return 0

    def _natural_width(self) -> int:
        return min(width_of(self.label), _LONGEST_LABEL) + self._value_width() + 3 * _PAD

    def _value_span(self) -> tuple[int, int]:
        """The left and right of the value. In a column of controls they line up, where the labels allow."""
        box, right = self.box, self.box.right - _PAD
        left = max(box.x + box.width * 2 // 5, box.x + width_of(self.label) + 2 * _PAD) if self.label else box.x + _PAD
        return max(min(left, right - self._value_width()), min(left, box.x + box.width // 3)), right

    def _text_top(self) -> int:
        return self.box.y + (self.box.height - LINE_HEIGHT) // 2

    def _ink(self, ink: Ink) -> Ink:
        return ink if self.usable else "faint"


class Checkbox(Control):
    value = Value(bool, False)

    def __init__(
        self,
        label: Given[object],
        value: Given[object] = False,
        on_change: OnChange | None = None,
        **options: Unpack[WidgetOptions],
    ) -> None:
        super().__init__(label, value, on_change, options)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        on, left, top = self.value, self._value_span()[1] - _SWITCH_WIDTH, self.box.y + self.box.height // 2 - 4
        canvas.text(left - 5, self._text_top(), self._value_text(), self._ink("accent" if on else "muted"), 1)
        canvas.panel(left, top, _SWITCH_WIDTH, 9, self._ink("accent") if on else "inset")
        canvas.panel(left + 1 + 10 * on, top + 1, 7, 7, "panel" if on else "faint")

    def on_key(self, key: KeyPress, host: Host) -> bool:
        return key.name in ACTIVATE_KEYS and self.on_click(0, 0, host)

    def on_click(self, x: float, y: float, host: Host) -> bool:
        self.change(not self.value, host)
        return True

    def _value_text(self) -> str:
        return "On" if self.value else "Off"

    def _value_width(self) -> int:
        return _SWITCH_WIDTH + 22


def _to_titles(options: Any) -> dict[Any, str]:
    if isinstance(options, str) or not isinstance(options, Iterable):
        raise BadValueError(f"A Choice's options are a list, or a dict of values and their titles, not {options!r}.")
    pairs = options.items() if isinstance(options, Mapping) else ((option, option) for option in options)
    return {to_hashable(value): to_text(title) for value, title in pairs}


class Choice(Control):
    """Steps through options: a list of values, or a dict of values and their titles. It starts at the first."""

    value: Value[Any] = Value(to_hashable, None)
    options: Value[dict[Any, str]] = Value(_to_titles, {})

    def __init__(
        self,
        label: Given[object],
        options: Given[Iterable[Any]],
        value: Any = None,
        on_change: OnChange | None = None,
        **more: Unpack[WidgetOptions],
    ) -> None:
        if isinstance(options, enum.EnumType):
            options = {member: member.name.replace("_", " ").capitalize() for member in list[Any](options)}
        options = options if callable(options) else _to_titles(options)
        first = None if callable(options) else next(iter(options), None)
        super().__init__(label, first if value is None else value, on_change, more)
        self.options = options

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        (left, right), middle = self._value_span(), self.box.y + self.box.height // 2
        title = ellipsize(self._value_text(), right - left - 16)
        canvas.text((left + right) / 2, self._text_top(), title, self._ink("accent"), 0.5)
        for step in range(4):
            for x in (left + step, right - 1 - step):
                canvas.rectangle(x, middle - step, 1, 1 + 2 * step, self._ink("muted"))

    def on_key(self, key: KeyPress, host: Host) -> bool:
        if used := key.name in (*_SIDEWAYS, *ACTIVATE_KEYS):
            self._step(_SIDEWAYS.get(key.name, 1), host)
        return used

    def on_click(self, x: float, y: float, host: Host) -> bool:
        left, right = self._value_span()
        self._step(-1 if left - _PAD <= x < left + (right - left) / 4 else 1, host)
        return True

    def _follow(self, world: World) -> bool:
        unset = self.value is None and None not in self.options and "value" not in self._functions
        if starts := unset and bool(self.options):
            self.__dict__["value"] = next(iter(self.options))
        return starts

    def _step(self, step: int, host: Host) -> None:
        if values := list(self.options):
            self.change(values[(values.index(self.value) + step) % len(values) if self.value in values else 0], host)

    def _value_text(self) -> str:
        return self.options.get(self.value, to_text(self.value))

    def _value_width(self) -> int:
        return min(max(map(width_of, self.options.values()), default=0), _LONGEST_LABEL) + 24


def _to_slider_number(value: Any) -> float:
    """A whole number stays one, so that a count is never 3.0."""
    number = to_number(value, "A Slider's value, low, high or step")
    return value if isinstance(value, int) else number


def _to_stops(stops: Any) -> tuple[float, ...]:
    return tuple(sorted(map(_to_slider_number, stops)))


class Slider(Control):
    """A number from low to high, in steps if it has a step. Or one of its stops, which are spaced evenly."""

    value: Value[float] = Value(_to_slider_number, 0.0)
    low: Value[float] = Value(_to_slider_number, 0)
    high: Value[float] = Value(_to_slider_number, 1)
    step: Value[float] = Value(_to_slider_number, 0)
    stops: Value[tuple[float, ...]] = Value(_to_stops, ())
    _state = (*Control._state, "_text")
    _text = ""

    def __init__(
        self,
        label: Given[object],
        value: Given[float] | None = None,
        on_change: OnChange | None = None,
        *,
        low: Given[float] = 0,
        high: Given[float] = 1,
        step: Given[float] = 0,
        stops: Given[Iterable[float]] = (),
        format: Callable[[Any], object] | None = None,
        **options: Unpack[WidgetOptions],
    ) -> None:
        stops = stops if callable(stops) else _to_stops(stops)
        first = stops[0] if isinstance(stops, tuple) and stops else 0 if callable(low) else low
        super().__init__(label, first if value is None else value, on_change, options)
        self.low, self.high, self.step, self.stops = low, high, step, stops
        if not (format is None or callable(format)):
            raise BadValueError(f'A Slider\'s format is a function, such as "{{:.0%}}".format, not {format!r}.')
        if not any(map(callable, (low, high, step))) and (self.low > self.high or self.step < 0):
            raise BadValueError(f"A Slider goes up from low to high, and not from {low} to {high} by {step}.")
        self._format = format or (lambda value: f"{round(value, 2):,.10g}")

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        (left, right), middle = self._track(), self.box.y + self.box.height // 2
        knob = left + round((right - left) * self._along())
        canvas.rectangle(left, middle - 1, right - left, 3, "hovered")
        canvas.rectangle(left, middle - 1, knob - left, 3, self._ink("accent"))
        canvas.panel(knob - 2, middle - 5, 5, 11, self._ink("text"))
        end = self._value_span()[1]
        canvas.text(end, self._text_top(), ellipsize(self._text, end - right - 4), self._ink("accent"), 1)

    def on_key(self, key: KeyPress, host: Host) -> bool:
        value, way = self.value, _SIDEWAYS.get(key.name, 0)
        if key.name in ("home", "end"):
            self.change(self._at(key.name == "end"), host)
        elif way and self.stops:
            self.change(next((stop for stop in self.stops[::way] if (stop - value) * way > 0), value), host)
        elif way:
            self.change(self._snapped(value + way * (self.step or (self.high - self.low) / _KEY_STEPS)), host)
        return bool(way) or key.name in ("home", "end")

    def on_click(self, x: float, y: float, host: Host) -> bool:
        left, right = self._track()
        if on_track := left - _PAD <= x <= right + _PAD:
            self.on_drag(x, y, host)
        return on_track

    def on_drag(self, x: float, y: float, host: Host) -> None:
        left, right = self._track()
        self.change(self._at(min(max((x - left) / max(right - left, 1), 0), 1)), host)

    def _follow(self, world: World) -> bool:
        before, self._text = self._text, to_text(self._format(self.value))
        return self._text != before

    def _along(self) -> float:
        """Where the knob is, from 0 to 1."""
        if stops := self.stops:
            return min(range(len(stops)), key=lambda stop: abs(stops[stop] - self.value)) / max(len(stops) - 1, 1)
        return min(max((self.value - self.low) / ((self.high - self.low) or math.inf), 0), 1)

    def _at(self, along: float) -> float:
        if self.stops:
            return self.stops[round(along * (len(self.stops) - 1))]
        return self.high if along == 1 else self._snapped(self.low + along * (self.high - self.low))

    def _snapped(self, value: float) -> float:
        if self.step:
            value = self.low + round((value - self.low) / self.step) * self.step
        return min(max(round(value, 10), self.low), self.high)

    def _track(self) -> tuple[int, int]:
        left, right = self._value_span()
        return left + 2, right - min(_SLIDER_TEXT_WIDTH, (right - left) // 2)

    def _value_text(self) -> str:
        return self._text

    def _value_width(self) -> int:
        return _SLIDER_TEXT_WIDTH + 60
