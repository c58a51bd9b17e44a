"""What blocks do when something happens to them."""

import inspect
from collections.abc import Callable
from typing import Literal, TypeAlias, get_args

from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import Cell

Behaviour: TypeAlias = Callable[[World, Cell], object]
Occasion: TypeAlias = Literal["on_use", "on_break", "on_place", "on_tick", "on_change"]


class BlockBehaviours:
    def __init__(self, ownership: Ownership) -> None:
        self._ownership = ownership
        self.by_name: dict[Occasion, dict[str, list[Behaviour]]] = {occasion: {} for occasion in get_args(Occasion)}
        self.version = 0

    def add(self, name: str, occasion: Occasion, behaviour: Behaviour) -> None:
        guarded, known = self._ownership.guarded(behaviour), self.by_name[occasion]

        def undo() -> None:
            known[name].remove(guarded)
            if not known[name]:
                del known[name]
            self.version += 1

        known.setdefault(name, []).append(guarded)
        self.version += 1
        self._ownership.on_revoke(undo)

    def run(self, world: World, occasion: Occasion, name: str, cell: Cell) -> None:
        known = self.by_name[occasion]
        for behaviour in tuple(known.get(name, ())):
            if behaviour in known.get(name, ()):  # An earlier one may have failed, and taken its plugin with it.
                behaviour(world, cell)


def check_behaviour(occasion: Occasion, behaviour: Behaviour) -> None:
    """Said now, the mistake is traced to the plugin's line."""
    try:
        inspect.signature(behaviour).bind(None, None)
    except ValueError:
        return  # A built-in such as print.
    except TypeError:
        given = getattr(behaviour, "__name__", repr(behaviour))
        raise BadValueError(f"{occasion} is a function of (world, position), which {given} is not.") from None
