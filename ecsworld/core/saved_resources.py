"""The resource classes whose fields are kept with the world."""

import dataclasses

from ecsworld.core.registry import Registry
from ecsworld.ecs.ownership import Ownership
from ecsworld.errors import BadValueError


class SavedResources(Registry[type]):
    def __init__(self, ownership: Ownership) -> None:
        super().__init__(ownership, "saved resource")
        self.known_plugins: set[str] = set()
        """The plugins whose handlers of Started have run in this world, in any run."""

    def add(self, kind: type) -> None:
        if not dataclasses.is_dataclass(kind):
            raise BadValueError(f"A saved resource is a dataclass. Mark {kind.__name__} with @dataclass.")
        self.register(f"{self._ownership.owner}:{kind.__name__}", kind)
