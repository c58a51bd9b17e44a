"""The component classes that files may name."""

from ecsworld.ecs.ledger import Ledger
from ecsworld.resources.registry import Registry


class ComponentTypes(Registry[type]):
    def __init__(self, ledger: Ledger) -> None:
        super().__init__(ledger, "component")

    def add(self, kind: type) -> None:
        self.register(f"{self._ledger.owner}:{kind.__name__}", kind)
