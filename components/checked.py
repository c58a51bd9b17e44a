"""For built-in components that check what is assigned, so that a mistake is found at the line that makes it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar


class Checked:
    """Converts what is assigned to the fields in _CONVERT. It reports no changes."""

    __slots__ = ()
    _CONVERT: ClassVar[dict[str, Callable[[Any], object]]] = {}

    # A type checker that saw this would accept any attribute.
    if not TYPE_CHECKING:

        def __setattr__(self, name, value):
            convert = self._CONVERT.get(name)
            object.__setattr__(self, name, value if convert is None else convert(value))
