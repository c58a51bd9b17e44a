"""Registers resources that are made from other resources."""

from collections.abc import Callable
from functools import partial
from typing import Protocol, get_type_hints

from ecsworld.ecs.world import World


class Provider(Protocol):
    """The App, which imports this package and so cannot be imported by it."""

    def provide(self, kind: type, factory: Callable[[World], object]) -> None: ...


def provide_all(app: Provider, *kinds: type) -> None:
    """Each is made on first use, from the resources that its constructor's annotations name."""
    for kind in kinds:
        app.provide(kind, partial(_construct, kind))


def _construct(kind: type, world: World) -> object:
    constructor = kind.__init__  # type: ignore[misc]
    code = getattr(constructor, "__code__", None)
    required = code.co_varnames[1 : code.co_argcount - len(constructor.__defaults__ or ())] if code else ()
    hints = get_type_hints(constructor) if required else {}
    return kind(*(world if hints[name] is World else world.resource(hints[name]) for name in required))
