"""Calls a kernel that takes dozens of arrays without finding the type of each, which can outlast the kernel."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def with_fixed_types(kernel: F) -> F:
    """Only its first call is checked. Use it where the arrays are a table's columns, and so always of one type.

    Each later call must have the same types, dimensions and layouts, and a float where the first had one.
    """
    dispatcher: Any = kernel
    compiled: Callable[..., Any] | None = None

    def call(*arguments: Any) -> Any:
        nonlocal compiled
        if compiled is not None:
            return compiled(*arguments)
        result = dispatcher(*arguments)
        compiled = only_version(dispatcher)
        return result

    return cast(F, call)


def only_version(dispatcher: Any) -> Callable[..., Any] | None:
    """None if numba has compiled it for more than one set of types."""
    signatures = dispatcher.signatures
    return dispatcher.get_overload(signatures[0]) if len(signatures) == 1 else None
