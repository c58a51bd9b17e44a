"""The base class of widgets: its values, how it follows the world, and what layout, painting and input ask of it."""

import inspect
import reprlib
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol, Self, TypedDict, Unpack

from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.line_editor import KeyPress
from ecsworld.widgets.values import Given, Value, check_function, to_hashable, to_optional_units, to_text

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
    key: Hashable


class Widget:
    """Layout asks for a width, then for the height at a width, and then places it. Positions are in units."""

    visible = Value(bool, True)
    width = Value(to_optional_units, None)
    height = Value(to_optional_units, None)
    grow = Value(bool, False)
    """Whether it takes a share of the room that is spare in its Row or Column."""
    enabled = Value(bool, True)
    tooltip = Value(to_text, "")
    key: Value[Hashable] = Value(to_hashable, None)
    """Tells apart the widgets that a function makes. One takes the state only of an earlier one with its key."""

    _values: ClassVar[dict[str, Value[Any]]]
    _defaults: ClassVar[dict[str, object]]
    _state: ClassVar[tuple[str, ...]] = ("box", "focused", "hovered")
    """What passes to a widget that takes this one's place."""
    interactive: ClassVar[bool] = False
    stretches: ClassVar[bool] = False
    """Whether it takes the spare room in a Row where nothing grows."""

    children: Sequence["Widget"] = ()
    parent: "Widget | None" = None
    kept = False
    """Whether a function has given this same widget twice, so that it is not made anew."""
    _latest: "list[Widget] | None" = None
    """Shared by the widgets that have taken each other's place. It holds the newest."""
    _signature: object = None
    box = Rect()
    focused = hovered = False
    changed = True
    """Whether it or a descendant has changed since it was last refreshed."""
    _looks_new = True
    """The same, except for one that has taken the place of its like."""
    _placed = False
    live: Sequence["Widget"] = ()
    """The widgets in it that have functions, in order. One that makes its children stands for those too."""
    reshapings: ClassVar[int] = 0
    """Goes up whenever a widget anywhere comes, goes, is hidden or is disabled."""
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
                own = inspect.signature(type(self)).parameters.values()
                known = dict.fromkeys([*(each.name for each in own if each.kind != each.VAR_KEYWORD), *self._values])
                hint = did_you_mean(name, known)
                raise BadValueError(f"{type(self).__name__} takes no {name}=.{hint} It takes: {', '.join(known)}.")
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
            widget.changed = widget._looks_new = True
            widget = widget.parent

    def refresh(self, world: World) -> bool:
        """Reads the functions of it and of its descendants that have changed. Returns whether anything has."""
        changed, self.changed, self._looks_new = self._looks_new, False, False
        if self._functions:
            changed |= self._read(world)
        self.live = live = [self] if self._functions or self._makes_children else []
        if self.visible:
            changed |= self._follow(world)
            for child in self.children:
                child.parent = self
                if self._makes_children:
                    changed |= child.poll_all(world)
                else:
                    changed |= child.changed and child.refresh(world)
                    live += child.live
        if changed:
            self._width = self._heights = None
            self._placed = False
        return changed

    def poll_all(self, world: World) -> bool:
        """Calls every function in it, and brings what has changed up to date. Returns whether anything has."""
        for widget in self.live:
            # An earlier one may just have hidden it.
            if not self.changed or all(each.visible for each in widget.ancestors()):
                widget.poll(world)
        return self.changed and self.refresh(world)

    def poll(self, world: World) -> None:
        if self.refresh(world) if self._makes_children else self._read(world):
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
        self._latest = old._latest = old._latest or []
        self._latest[:], self._looks_new = [self], old._looks_new or not same
        return same

    def latest(self) -> "Widget":
        """It, or the widget that has taken its place."""
        return self._latest[0] if self._latest else self

    def signature(self) -> object:
        """What it was made to say. A widget that is made anew takes the place of the one that said the same."""
        if self._signature is None:
            own = (self.__dict__.get(name) for name in ("text", "label", "placeholder", "source"))
            names = [each for each in own if isinstance(each, str)]
            said = (*names, *map(Widget.signature, self.children)) if self.key is None else ()
            self._signature = type(self), self.key, said
        return self._signature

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
        if name in ("visible", "enabled") and self.parent is not None:
            Widget.reshapings += 1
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

    def move_to(self, box: Rect) -> None:
        """place, unless it is there already and nothing in it has changed."""
        if box != self.box or not self._placed:
            self._placed = True
            self.place(box)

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

    def aliases(self) -> list[str]:
        """What else a test may call it."""
        return [self.tooltip]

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
