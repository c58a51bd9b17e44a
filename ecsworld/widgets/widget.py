"""The base class of widgets: its values, how it follows the world, and what layout, painting and input ask of it."""

import reprlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol, Self, TypedDict, Unpack

from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.line_editor import KeyPress
from ecsworld.widgets.values import Given, Value, check_function, to_optional_units, to_text

ROW_HEIGHT = 17
_MAX_MEASURES = 8
_IMMUTABLE = frozenset((str, int, float, bool, type(None)))


class Rect(NamedTuple):
    x: int = 0
    y: int = 0
    width: int = 0
    height: int = 0

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom


class Host(Protocol):
    """What a widget that handles input may ask of the screen that it is on."""

    def call(self, callback: Callable[..., object] | None, *arguments: object) -> None: ...
    def close(self) -> None: ...
    def open_keyboard(self, field: Any) -> None: ...


class WidgetOptions(TypedDict, total=False):
    """The keywords that every widget takes."""

    width: Given[float | None]
    height: Given[float | None]
    grow: Given[bool]
    visible: Given[object]
    enabled: Given[object]
    tooltip: Given[object]


class Widget:
    """Layout asks for a width, then for the height at a width, and then places it. Positions are in units."""

    visible = Value(bool, True)
    width = Value(to_optional_units, None)
    height = Value(to_optional_units, None)
    grow = Value(bool, False)
    """Whether it takes a share of the room that is spare in its Row or Column."""
    enabled = Value(bool, True)
    tooltip = Value(to_text, "")

    _values: ClassVar[dict[str, Value[Any]]]
    _defaults: ClassVar[dict[str, object]]
    _state: ClassVar[tuple[str, ...]] = ("box", "focused", "hovered")
    """What passes to a widget that takes this one's place."""
    interactive: ClassVar[bool] = False
    stretches: ClassVar[bool] = False
    """Whether it takes the spare room in a Row where nothing grows."""

    children: Sequence["Widget"] = ()
    parent: "Widget | None" = None
    successor: "Widget | None" = None
    """The widget that a function has made in its place, and that gets its focus."""
    box = Rect()
    focused = hovered = False
    changed = True
    """Whether it or a descendant has changed since it was last refreshed."""
    _makes_children = False
    _width: int | None = None
    _heights: dict[int, tuple[int, int]] | None = None
    """By width. A Scroll asks at two: with its bar and without."""

    def __init_subclass__(cls) -> None:
        fields = [field for base in reversed(cls.__mro__) for field in vars(base).items()]
        cls._values = {name: field for name, field in fields if isinstance(field, Value)}
        cls._defaults = {name: field.default for name, field in cls._values.items()}

    def __init__(self, **options: Unpack[WidgetOptions]) -> None:
        self._functions: dict[str, Callable[[World], object]] = {}
        self._results: dict[str, object] = {}
        """What each function last gave, where that cannot have changed since."""
        self.__dict__.update(self._defaults)
        for name, given in options.items():
            if name not in self._values:
                hint = did_you_mean(name, self._values)
                raise BadValueError(f"{type(self).__name__} takes no {name}=.{hint}")
            self.assign(name, given)

    def __repr__(self) -> str:
        texts = [text for each in self.walk() for text in each.texts() if text]
        return f"{type(self).__name__}({', '.join(map(reprlib.repr, texts[:3]))})"

    # Following the world

    def assign(self, name: str, given: Any) -> None:
        if callable(given):
            check_function(given, f"The function for a {type(self).__name__}'s {name}", "world")
            self._functions[name] = given
            self.touch()
        elif self._functions.pop(name, None) or given is not self.__dict__[name]:
            self._results.pop(name, None)
            if self._store(name, given):
                self.touch()

    def touch(self) -> None:
        """Has it laid out and painted again."""
        widget: Widget | None = self
        while widget is not None:
            widget.changed, widget = True, widget.parent

    def refresh(self, world: World, live: list["Widget"]) -> bool:
        """Reads its functions and its descendants', and adds those that have any to live.

        Returns whether anything has changed since the last call.
        """
        changed, self.changed = self.changed, False
        if self._functions:
            changed |= self._read(world)
        if self._functions or self._makes_children:
            live.append(self)
        if self.visible:
            changed |= self._follow(world)
            for child in self.children:
                child.parent, child.successor = self, None
                changed |= child.refresh(world, [] if self._makes_children else live)
        if changed:
            self._width = self._heights = None
        return changed

    def poll(self, world: World) -> None:
        """What is needed of a live widget while nothing has changed."""
        if self.refresh(world, []) if self._makes_children else self._read(world):
            self.touch()

    def take_over(self, old: Self) -> bool:
        """Takes the state of the widget that a function made before it. Returns whether it looks the same."""
        mine, theirs, same = self.__dict__, old.__dict__, self._inherit(old)
        for name in self._values:
            if name in self._functions:
                mine[name] = theirs[name]
            elif mine[name] is not theirs[name]:
                same &= self._equal(name, mine[name], theirs[name])
        for name in self._state:
            if name in theirs:
                mine[name] = theirs[name]
        old.successor, self.changed = self, old.changed or not same
        return same

    def _read(self, world: World) -> bool:
        """Calls its functions, or only that of `visible` if it is not. Returns whether a value has changed."""
        changed, functions, results = False, self._functions, self._results
        if "visible" in functions:
            changed = self._store("visible", functions["visible"](world))
        for name, function in functions.items() if self.visible else ():
            if name != "visible":
                result = function(world)
                if type(result) not in _IMMUTABLE or results.get(name) != (key := (type(result), result)):
                    changed |= self._store(name, result)
                    results[name] = key if type(result) in _IMMUTABLE else None
        return changed

    def _store(self, name: str, given: object) -> bool:
        """Returns whether the value has changed."""
        value = self._values[name].convert(given)
        if self._equal(name, value, self.__dict__[name]):
            return False
        self.__dict__[name] = value
        return True

    def _equal(self, name: str, value: object, other: object) -> bool:
        return value == other

    def _follow(self, world: World) -> bool:
        """Updates whatever else depends on the world, and returns whether that has changed."""
        return False

    def _inherit(self, old: Self) -> bool:
        """The part of take_over that is particular to a class."""
        return True

    # Layout

    def wanted_width(self) -> int:
        if self._width is None:
            self._width = self._natural_width() if self.width is None else self.width
        return self._width

    def heights(self, width: int) -> tuple[int, int]:
        """The least height that it can do with, and the height that it wants."""
        if self._heights is None or len(self._heights) > _MAX_MEASURES:
            self._heights = {}
        if width not in self._heights:
            self._heights[width] = self._measure(width)
        return self._heights[width]

    def place(self, box: Rect) -> None:
        self.box = box

    def _natural_width(self) -> int:
        return 0

    def _natural_height(self, width: int) -> int:
        return ROW_HEIGHT

    def _measure(self, width: int) -> tuple[int, int]:
        height = self._natural_height(width) if self.height is None else self.height
        return height, height

    # The tree

    def shown_children(self) -> list["Widget"]:
        return [child for child in self.children if child.visible]

    def walk(self) -> Iterator["Widget"]:
        """It and its descendants, depth first, without those that are not visible."""
        pending: list[Widget] = [self]
        while pending:
            if (widget := pending.pop()).visible:
                yield widget
                pending += reversed(widget.children)

    def ancestors(self) -> Iterator["Widget"]:
        widget = self.parent
        while widget is not None:
            yield widget
            widget = widget.parent

    @property
    def usable(self) -> bool:
        """Whether neither it nor anything that it is in is disabled."""
        return self.enabled and (self.parent is None or self.parent.usable)

    def hit_test(self, x: float, y: float) -> list["Widget"]:
        """The widgets under a point, innermost first."""
        if not (self.visible and self.box.contains(x, y)):
            return []
        return [*(found for child in self.children for found in child.hit_test(x, y)), self]

    def texts(self) -> list[str]:
        """What a player reads on it, without its children."""
        return []

    def paint(self, canvas: Canvas) -> None:
        for child in self.children:
            if child.visible and canvas.shows(child.box.y, child.box.height):
                child.paint(canvas)

    def paint_control(self, canvas: Canvas) -> None:
        if not any(getattr(each, "background", None) for each in self.ancestors()):
            canvas.panel(*self.box, "panel")
        canvas.panel(*self.box, "hovered" if self.hovered and self.usable else "control")
        if self.focused:
            canvas.outline(*self.box, "accent")

    # Input. A handler that returns a bool says whether it used the event.

    def on_key(self, key: KeyPress, host: Host) -> bool:
        return False

    def on_text(self, text: str, host: Host) -> None:
        pass

    def on_click(self, x: float, y: float, host: Host) -> bool:
        return False

    def on_drag(self, x: float, y: float, host: Host) -> None:
        """Follows a click that it used, while the button is held."""
