"""The resource classes whose fields are kept with the world."""

import dataclasses

from ecsworld.ecs.ledger import Ledger
from ecsworld.errors import BadValueError
from ecsworld.resources.registry import Registry


class SavedResources(Registry[type]):
    def __init__(self, ledger: Ledger) -> None:
        super().__init__(ledger, "saved resource")
        self.known_plugins: set[str] = set()
        """Those whose handlers of Started have run in this world, in any run."""

    def add(self, kind: type) -> None:
        if not dataclasses.is_dataclass(kind):
            raise BadValueError(f"A saved resource is a dataclass. Mark {kind.__name__} with @dataclass.")
        self.register(f"{self._ledger.owner}:{kind.__name__}", kind)
