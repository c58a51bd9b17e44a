"""For a built-in handler that acts on what all the others have made of an event."""

from collections.abc import Callable
from typing import TypeVar

from ecsworld.core.app import App
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.ecs.world import World

T = TypeVar("T")


def on_last(app: App, kind: type[T], handler: Callable[[World, T], object]) -> None:
    """Like app.on, but it runs after every handler that is added in that way."""
    app.resource(PluginRegistry).internals.handlers.add(kind, handler, last=True)
