"""The callbacks of each kind of block: on_use, on_break, on_place, on_tick and on_change."""

import inspect
from collections.abc import Callable
from typing import Literal, TypeAlias, get_args

from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import Cell
from ecsworld.voxel.block_types.definitions import BlockType

Behaviour: TypeAlias = Callable[[World, Cell], object]
BlockHook: TypeAlias = Literal["on_use", "on_break", "on_place", "on_tick", "on_change"]


class BlockBehaviours:
    def __init__(self, ownership: Ownership) -> None:
        self._ownership = ownership
        self._known: dict[BlockHook, dict[str, list[Behaviour]]] = {hook: {} for hook in get_args(BlockHook)}
        """By a block's key, or by a shape in brackets."""
        self._conditions: dict[Behaviour, Behaviour] = {}
        self.version = 0

    def add_for_shape(self, shape: str, hook: BlockHook, behaviour: Behaviour) -> None:
        """For every block of that shape, plugins' too. It runs before a block's own."""
        self.add(f"[{shape}]", hook, behaviour)

    def has(self, hook: BlockHook, block: BlockType) -> bool:
        return block.key in self._known[hook] or f"[{block.shape}]" in self._known[hook]

    def is_usable(self, world: World, block: BlockType, cell: Cell) -> bool:
        known = self._known["on_use"]
        return any(
            self._applies(it, world, cell) for it in (*known.get(f"[{block.shape}]", ()), *known.get(block.key, ()))
        )

    def add(self, name: str, hook: BlockHook, behaviour: Behaviour, condition: Behaviour | None = None) -> None:
        guarded, known = self._ownership.guarded(behaviour), self._known[hook]
        if condition is not None:
            self._conditions[guarded] = self._ownership.guarded(condition)

        def undo() -> None:
            known[name].remove(guarded)
            self._conditions.pop(guarded, None)
            if not known[name]:
                del known[name]
            self.version += 1

        known.setdefault(name, []).append(guarded)
        self.version += 1
        self._ownership.on_revoke(undo)

    def run(self, world: World, hook: BlockHook, block: BlockType, cell: Cell) -> None:
        known = self._known[hook]
        for name in (f"[{block.shape}]", block.key):
            for behaviour in tuple(known.get(name, ())):
                # An earlier one may have failed, and taken its plugin with it.
                if behaviour in known.get(name, ()) and self._applies(behaviour, world, cell):
                    behaviour(world, cell)

    def _applies(self, behaviour: Behaviour, world: World, cell: Cell) -> bool:
        return behaviour not in self._conditions or bool(self._conditions[behaviour](world, cell))


def check_behaviour(hook: BlockHook, behaviour: Behaviour) -> None:
    """Checks the signature at registration, so that the error points at the plugin's line."""
    try:
        inspect.signature(behaviour).bind(None, None)
    except ValueError:
        return  # A built-in such as print.
    except TypeError:
        given = getattr(behaviour, "__name__", repr(behaviour))
        raise BadValueError(f"{hook} is a function of (world, position), which {given} is not.") from None
