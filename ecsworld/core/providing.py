"""Registers resources whose constructors take other resources."""

import inspect
from functools import cache, partial

from ecsworld.core.app import App
from ecsworld.ecs.world import World


def provide_all(app: App, *kinds: type) -> None:
    """Each is made on first use. Its required parameters get the World, or the resource that their annotation names."""
    for kind in kinds:
        app.provide(kind, partial(_construct, kind))


def _construct(kind: type, world: World) -> object:
    return kind(*(world if needed is World else world.resource(needed) for needed in _requirements(kind)))


@cache
def _requirements(kind: type) -> list[type]:
    _, *parameters = inspect.signature(kind.__init__, eval_str=True).parameters.values()  # type: ignore[misc]
    return [p.annotation for p in parameters if p.kind is p.POSITIONAL_OR_KEYWORD and p.default is p.empty]
