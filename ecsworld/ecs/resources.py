"""Resources: the singletons that systems share, by type."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from ecsworld.ecs.ownership import Ownership, is_user_plugin
from ecsworld.ecs.tracebacks import tag_with_plugin
from ecsworld.errors import BadValueError, NotFoundError


class Resources:
    """Makes each resource on first use, so that registering one needs no GL, thread or kernel."""

    def __init__(self, ownership: Ownership) -> None:
        self._ownership = ownership
        self._factories: dict[type, Callable[[], object]] = {}
        self.owners: dict[type, str] = {}
        self.made: dict[type, Any] = {}

    def provide(self, kind: type, factory: Callable[[], object]) -> None:
        if kind in self._factories:
            raise BadValueError(f"The app already has a {kind.__name__} resource.")
        self._factories[kind], self.owners[kind] = factory, self._ownership.owner
        self._ownership.on_revoke(lambda: self._withdraw(kind))

    def make(self, kind: type) -> Any:
        if kind not in self._factories:
            raise NotFoundError(
                f"The app has no {getattr(kind, '__name__', kind)} resource."
                " Register it with app.add_resource, or add the plugin that provides it."
            )
        owner = self.owners[kind]
        try:
            # What a factory registers or raises belongs to its provider, not to the first plugin to ask.
            with self._ownership.as_owner(owner):
                self.made[kind] = self._factories[kind]()
        except (Exception, SystemExit) as error:
            if not is_user_plugin(owner):
                raise
            error = tag_with_plugin(error, owner)
            raise error
        return self.made[kind]

    def close(self) -> None:
        # Newest first: a resource is finished after those that its factory asked for.
        with ExitStack() as releases:
            for kind in self.made:
                releases.callback(self._release, kind, self.owners[kind])

    def _withdraw(self, kind: type) -> None:
        del self._factories[kind]
        self._release(kind, self.owners.pop(kind))

    def _release(self, kind: type, owner: str) -> None:
        try:
            close = getattr(self.made.pop(kind, None), "close", None)
            if callable(close):
                close()
        except (Exception, SystemExit) as error:
            self._ownership.fail(owner, error)
