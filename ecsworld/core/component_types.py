"""The component classes that files may name."""

from collections.abc import Iterable

from ecsworld.core.registry import Registry
from ecsworld.ecs.ownership import Ownership


class ComponentTypes(Registry[type]):
    def __init__(self, ownership: Ownership) -> None:
        super().__init__(ownership, "component")

    def add(self, kind: type) -> None:
        self.register(f"{self._ownership.owner}:{kind.__name__}", kind)

    def any_in(self, components: Iterable[object]) -> bool:
        """Whether any is of a registered class, which makes their entity a saved one."""
        return not {self[name] for name in self}.isdisjoint(map(type, components))
