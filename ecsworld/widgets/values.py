"""A widget's values: each is a constant or a function of the world, and is checked when it is given or read."""

import functools
import inspect
import reprlib
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar, cast

from ecsworld.ecs.signatures import require_arguments
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError, did_you_mean, truncated
from ecsworld.maths import to_number
from ecsworld.theme import ROLES, AnyColor, Ink, to_rgba
from ecsworld.ui.wrapping import MAX_TEXT_LENGTH

T = TypeVar("T")
Given: TypeAlias = T | Callable[[World], T]

MAX_UNITS = 4096
ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}
_NOT_PLAIN = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


class Value(Generic[T]):
    """A field of a widget. Reading it gives what it is now. It may be assigned a constant or a function."""

    def __init__(self, convert: Callable[[Any], T], default: T) -> None:
        self.convert, self.default = convert, default

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, widget: Any, given: Any) -> None:
        widget.assign(self._name, given)

    if TYPE_CHECKING:  # With no __get__, a read goes straight to the instance's dict.

        def __get__(self, widget: object, owner: type) -> T: ...


def check_function(function: Any, what: str, *names: str) -> None:
    """require_arguments, but quick for a plain function, since a list of widgets may be made in every frame."""
    if isinstance(function, functools.partial) and inspect.isfunction(function.func):
        return
    if inspect.isfunction(function) and not (code := function.__code__).co_flags & _NOT_PLAIN:
        fits = code.co_argcount - len(function.__defaults__ or ()) <= len(names) <= code.co_argcount
        if fits and not code.co_kwonlyargcount and "world" not in code.co_varnames[1 : len(names)]:
            return
    require_arguments(function, what, *names)


def to_text(value: object) -> str:
    return "" if value is None else truncated(str(value), MAX_TEXT_LENGTH)


def to_hashable(value: Any) -> Hashable:
    try:
        hash(value)
    except TypeError:
        raise BadValueError(f"A key or a choice is a text, a number or the like, not {reprlib.repr(value)}.") from None
    return cast(Hashable, value)


def to_units(value: Any) -> int:
    return round(to_number(value, "A width, height, gap or padding", 0, MAX_UNITS))


def to_optional_units(value: Any) -> int | None:
    return None if value is None else to_units(value)


def to_ink(value: AnyColor) -> Ink:
    return _named_ink(value) if isinstance(value, str) else to_rgba(value)


def to_optional_ink(value: AnyColor | None) -> Ink | None:
    return None if value is None else to_ink(value)


def one_of(what: str, *choices: T) -> Callable[[Any], T]:
    def convert(value: Any) -> T:
        if not isinstance(value, str | int) or value not in choices:
            hint = did_you_mean(str(value), map(str, choices))
            raise BadValueError(f"{what} is one of {', '.join(map(repr, choices))}, not {reprlib.repr(value)}.{hint}")
        return choices[choices.index(value)]

    return convert


@functools.lru_cache(maxsize=256)
def _named_ink(name: str) -> Ink:
    try:
        return name if name in (*ROLES, "hud") else to_rgba(name)
    except BadValueError as error:
        cause = f"There is no colour called {name!r}.{hint}" if (hint := did_you_mean(name, ROLES)) else error
        raise BadValueError(f"{cause} The theme's colours are: {', '.join(ROLES)}.") from None
