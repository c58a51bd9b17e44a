"""Which chunk each Sign is in."""

from ecsworld.components import AtBlock
from ecsworld.components.signs import Sign
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Cell
from ecsworld.voxel.layout import Key


class SignIndex:
    def __init__(self, world: World) -> None:
        self._world = world
        self._keys: dict[Entity, Key] = {}
        self.changed: dict[Entity, None] = {}
        """The entities whose Sign or AtBlock has been added, assigned or removed."""
        self.chunks: dict[Key, dict[Entity, tuple[Cell, str]]] = {}
        """The signs that have any text. A change replaces its chunk's dict, so a reader can tell by identity."""

    def update(self) -> None:
        world, edited = self._world, set()

        def signs_in(key: Key) -> dict[Entity, tuple[Cell, str]]:
            if key not in edited:
                edited.add(key)
                self.chunks[key] = dict(self.chunks.get(key, {}))
            return self.chunks[key]

        for entity in self.changed:
            if (key := self._keys.pop(entity, None)) is not None:
                del signs_in(key)[entity]
            sign, at = (world.try_get(entity, Sign), world.try_get(entity, AtBlock))
            if sign is not None and at is not None and sign.text.strip():
                key = self._keys[entity] = at.position[0] >> 4, at.position[2] >> 4
                signs_in(key)[entity] = at.position, sign.text
        self.changed.clear()
        for key in edited:
            if not self.chunks[key]:
                del self.chunks[key]
