"""Encodes and decodes the events that wait in World.after."""

import dataclasses
import enum
from collections.abc import Callable
from typing import Any

from ecsworld.ecs.listeners import Listeners
from ecsworld.ecs.timers import DelayedEvent
from ecsworld.ecs.tracebacks import public_name
from ecsworld.maths import to_number
from ecsworld.serialization.decoding import Decoder
from ecsworld.serialization.encoding import Encoder
from ecsworld.serialization.value_types import Fields, is_named_tuple

DELAYED_EVENT = "DelayedEvent"
"""The name of its record."""


def encode_timer(timer: DelayedEvent, encoder: Encoder, report: Callable[[str], object]) -> Fields | None:
    event: Any = timer.event
    kind: Any = type(event)
    is_bare = (
        kind.__new__ is object.__new__ and kind.__init__ is object.__init__ and not getattr(event, "__dict__", None)
    )
    if isinstance(event, enum.Enum) and event.name in type(event).__members__:
        body: Fields | str = event.name
    elif dataclasses.is_dataclass(kind) or is_named_tuple(kind) or is_bare:
        body = encoder.fields(event)
    else:
        report(f"A {kind.__name__} that waits in world.after is not saved. Make that event a dataclass.")
        return None
    return {"due": timer.due, "owner": timer.owner, "class": kind.__name__, "in": _address(kind), "event": body}


def event_class(fields: Fields, handlers: Listeners) -> Any:
    """None until it has a handler. Choosing among those keeps a world's file from constructing anything else."""
    named = [kind for kind in handlers.kinds() if kind.__name__ == fields.get("class")]
    # It may have been moved to another file of its plugin.
    own = (kind for kind in named if any(owner == fields.get("owner") for owner, _ in handlers.with_owners(kind)))
    return next((kind for kind in named if _address(kind) == fields.get("in")), None) or next(own, None)


def decode_timer(fields: Fields, kind: Any, decoder: Decoder) -> DelayedEvent:
    event = kind[fields["event"]] if issubclass(kind, enum.Enum) else decoder.decode(kind, fields["event"])
    return DelayedEvent(to_number(fields["due"], "Its time"), event, str(fields["owner"]))


def _address(kind: type) -> str:
    return f"{public_name(kind.__module__)}:{kind.__qualname__}"
