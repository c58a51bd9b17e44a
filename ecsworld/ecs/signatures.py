"""Checks a callback's signature when it is registered, while a mistake can still be traced to the plugin's line."""

import inspect
from collections.abc import Callable
from typing import Any

from ecsworld.errors import BadValueError


def require_arguments(function: Callable[..., Any], what: str, *names: str) -> None:
    listed, title = ", ".join(names), getattr(function, "__name__", type(function).__name__)
    if not callable(function):
        raise BadValueError(f"{what} is a function of ({listed}), not {function!r}.")
    if isinstance(function, type) and any("__call__" in vars(base) for base in function.__mro__):
        raise BadValueError(f"{what} may be an instance, but not a class: write {title}(...), not {title}.")
    if inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
        raise BadValueError(f"{what} is a plain function. With async or yield, the body of {title} would never run.")
    # The usual case, without the cost of a Signature: every app registers some 200 functions.
    code = function.__code__ if inspect.isfunction(function) else None
    if code and code.co_argcount == len(names) and not code.co_kwonlyargcount and code.co_varnames[:1] == names[:1]:
        return
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return
    given = f"{title}({', '.join(signature.parameters)})"
    try:
        bound = signature.bind(*names).arguments
    except TypeError:
        raise BadValueError(f"{what} takes ({listed}), which {given} does not.") from None
    if bound.get("world", "world") != "world" and "world" in names:
        raise BadValueError(f"{what} takes ({listed}), in that order, which {given} does not.")


def takes_one(handler: Callable[..., Any]) -> bool:
    """Whether it is handler(event), and not handler(world, event)."""
    if inspect.isfunction(handler) and not handler.__defaults__ and handler.__code__.co_argcount == 2:
        return False  # The usual case, without the cost of a Signature.
    try:
        signature = inspect.signature(handler)
    except ValueError:
        return True  # A built-in such as print.
    except TypeError:
        return False
    required = [p for p in signature.parameters.values() if p.default is p.empty and p.kind < p.VAR_POSITIONAL]
    # One that asks only for the world is missing the event, which require_arguments reports.
    return len(required) == 1 and required[0].name != "world"
