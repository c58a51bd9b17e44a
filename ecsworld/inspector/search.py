"""Finds entities by name, number, component and model file. The work is done on whole sets, so it suits 100,000."""

import re
from itertools import compress, repeat
from operator import contains

from ecsworld.components import Chunk, HorizonTile, Name, Primitive, Prop, SubChunkMesh
from ecsworld.core.time import Time
from ecsworld.ecs.entity import Derived, Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.timers import DelayedEvent
from ecsworld.ecs.world import World
from ecsworld.inspector.links import model_name

_ENGINE_MADE = Chunk, SubChunkMesh, HorizonTile, Primitive, DelayedEvent
_ENTITIES_PER_FRAME = 100
_NUMBER = re.compile(r"(#|parent:)?([0-9]{1,18})")
_NOBODY: frozenset[Entity] = frozenset()


def frames_between(count: int) -> int:
    """How long to wait before going through so many entities again, so that the cost per frame stays small."""
    return 1 + count // _ENTITIES_PER_FRAME


def in_order(world: World, entities: set[Entity]) -> list[Entity]:
    """Named ones, props, the others, and last those that the engine makes in bulk. Each group goes by number."""
    holders = world.resource(Store).holders
    named = entities & holders.get(Name, _NOBODY)
    rest = entities - named
    props = rest & holders.get(Prop, _NOBODY)
    bulk = set[Entity]().union(*(rest & holders.get(kind, _NOBODY) for kind in _ENGINE_MADE)) - props
    return [*sorted(named), *sorted(props), *sorted(rest - props - bulk), *sorted(bulk)]


class EntitySearch:
    def __init__(self, world: World) -> None:
        self._world, self._store = world, world.resource(Store)
        self._named: list[Entity] = []
        self._names: list[str] = []
        self._by_model: dict[str, list[Entity]] = {}
        self._indexed_for: object = None
        self._index_expires = 0

    def population(self) -> object:
        """Changes when entities or components come or go."""
        entities = self._store.components
        return len(entities), next(reversed(entities), None), [*map(len, self._store.holders.values())]

    def find(self, text: str) -> list[Entity]:
        """Those that match every word. One with just that number or name comes first."""
        everyone, holders, words = self._store.components.keys(), self._store.holders, text.casefold().split()
        if not words:
            bulk = set[Entity]().union(*(holders.get(kind, ()) for kind in _ENGINE_MADE))
            return in_order(self._world, everyone - (bulk - holders.get(Name, _NOBODY)))
        self._update_index()
        found, whole = set.intersection(*map(self._matching, words)), " ".join(words)
        number = _NUMBER.fullmatch(whole)
        exact = [Entity(int(number[2]))] if number and number[1] != "parent:" else []
        exact += sorted(compress(self._named, map(whole.__eq__, self._names))) if whole in self._names else []
        first = [entity for entity in dict.fromkeys(exact) if entity in found]
        found.difference_update(first)
        return first + in_order(self._world, found)

    def _matching(self, word: str) -> set[Entity]:
        found = set(compress(self._named, map(contains, self._names, repeat(word))))
        found.update(*(props for model, props in self._by_model.items() if word in model))
        for kind, holders in self._store.holders.items():
            if word in kind.__name__.casefold() and not issubclass(kind, Derived):
                found |= holders
        if (number := _NUMBER.fullmatch(word)) and self._world.alive(entity := Entity(int(number[2]))):
            found.update(self._world.children(entity) if number[1] == "parent:" else [entity])
        return found

    def _update_index(self) -> None:
        """It is kept between keystrokes. A rename cannot be seen from outside, so it also expires."""
        frame, held, holders = self._world.resource(Time).frame, self._store.components, self._store.holders
        if frame < self._index_expires and self._indexed_for == self.population():
            return
        self._named = list(holders.get(Name, ()))
        self._names = [held[entity][Name].value.casefold() for entity in self._named]
        models: dict[object, list[Entity]] = {}
        for entity in holders.get(Prop, ()):
            models.setdefault(held[entity][Prop].model, []).append(entity)
        self._by_model = {}
        for model, props in models.items():
            self._by_model.setdefault(model_name(model).casefold(), []).extend(props)
        self._indexed_for = self.population()
        self._index_expires = frame + frames_between(len(self._named) + len(holders.get(Prop, ())))
