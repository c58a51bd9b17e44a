"""Items that lie in the world."""

from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, ClassVar

from ecsworld.components.items import Stack
from ecsworld.components.watched import Watched
from ecsworld.errors import BadValueError
from ecsworld.maths import to_number


def _to_stack(value: object) -> Stack:
    if not isinstance(value, Stack):
        raise BadValueError(f'A DroppedItem holds a Stack, such as Stack("coal", 3), not {value!r:.60}.')
    return value


@dataclass
class DroppedItem(Watched):
    """A stack that players can pick up. Its entity is given a small Body if it has none."""

    stack: Stack
    _: KW_ONLY
    ready_at: float = 0.0
    """The Time.elapsed from which it can be picked up."""

    _CONVERT: ClassVar[dict[str, Any]] = {
        "stack": _to_stack,
        "ready_at": partial(to_number, what="A DroppedItem's ready_at"),
    }
