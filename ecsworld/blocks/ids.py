"""The numeric ids of block states."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from ecsworld.blocks.texture_layers import TextureLayers
from ecsworld.core.registry import Registry
from ecsworld.ecs.ownership import Ownership
from ecsworld.errors import BadValueError
from ecsworld.voxel.block_types.colors import color_in, color_name, color_state
from ecsworld.voxel.block_types.definitions import AIR_TYPE, YIELDING, BlockType
from ecsworld.voxel.block_types.flattening import build_table
from ecsworld.voxel.block_types.state_text import parse_state
from ecsworld.voxel.block_types.states import BlockState, nearest_state, placeholder_state, states_of, textures_of
from ecsworld.voxel.block_types.table import BlockTable
from ecsworld.voxel.joining.tables import JoinTables
from ecsworld.voxel.layout import MAX_LAYERS
from ecsworld.voxel.storage.state_edits import FIRST_STATE_EDIT

MAX_COLORS = 32_768
"""Half of the ids, so that plugins' blocks always have room."""
_COLORS_AT_ONCE = 256
_SPARE_COLOR = "#808080"


class BlockIds(Registry[int]):
    """Maps the key of each defined block to the id of its default state. Iterating gives their names.

    An id keeps its key permanently, so chunks stay meaningful: while the block is not defined, it is a placeholder.
    A colour block is made when it is first named. It belongs to no plugin, and iterating leaves it out.
    """

    def __init__(self, ownership: Ownership) -> None:
        super().__init__(ownership, "block")
        self.states: list[BlockState] = []
        """By id. Changed in place, so it may be held."""
        self.saved_as: list[str] = []
        """By id, the text that it was made for. A save holds that, so a state outlasts a definition that lacks it."""
        self.layers = TextureLayers()
        self.version = 0
        """Goes up whenever states changes, except when a spare id gets its colour: only table shows that."""
        self.redefined: set[int] = set()
        """Ids whose definition has changed, and whose chunks have not yet been marked as changed."""
        self._ids: dict[str, list[int]] = {}
        self._current: dict[str, Sequence[int]] = {}
        """For each defined block, the ids of states_of."""
        self._requested: list[dict[str, str]] = []
        """By id, the properties that it was made for, which a later definition may lack."""
        self._spare: list[int] = []
        """Ids for the next colours. They are set aside in batches, since every new id has many tables made again."""
        self._color_count = 0
        self._namesakes: set[str] = set()
        """The colours that a plugin has named a block after."""
        self._short_names: set[str] = set()
        """Of all the blocks that have ever been defined, folded."""
        self._id_cache: dict[str, int] = {}
        self._table: BlockTable | None = None
        self._joins: JoinTables | None = None
        self.define(AIR_TYPE)

    def __iter__(self) -> Iterator[str]:
        return (self.states[number].type.name for number in self._items.values())

    def __getitem__(self, name: str) -> int:
        color = color_in(name) if isinstance(name, str) else None
        if color is None or (color in self._namesakes and self._is_defined(name)):
            return super().__getitem__(name)
        return self._color_id(color)

    @property
    def table(self) -> BlockTable:
        if self._table is None:
            self._table = build_table(self.states, self.layers)
        return self._table

    def joins(self) -> JoinTables:
        if self._joins is None:
            self._joins = JoinTables(self.states, self.id_with)
        return self._joins

    def define(self, block: BlockType) -> None:
        states, key = states_of(block), block.key
        if not self.layers.has_room(textures_of(block)):
            raise BadValueError(f"There is no room for {block.name!r}: {MAX_LAYERS:,} block textures is the most.")
        earlier = {number: nearest_state(block, self._requested[number]) for number in self._ids.get(key, ())}
        numbers = {place: number for number, place in reversed(earlier.items())}
        new = [place for place in range(len(states)) if place not in numbers]
        self._require_room(block.name, len(new))
        numbers.update(zip(new, range(len(self.states), FIRST_STATE_EDIT), strict=False))
        self.register(key, numbers[0])
        self._ownership.on_revoke(partial(self._undefine, key))
        self._current[key] = [numbers[place] for place in range(len(states))]
        for color in self.layers.add(textures_of(block)):
            self.redefined.update(self._ids.get(YIELDING + color_name(color), ()))
        self._short_names.add(_spellings(key)[1])
        if namesake := color_in(_spellings(key)[1]):
            self._namesakes.add(namesake)
        self._redefine({number: states[place] for number, place in earlier.items()})
        self._append([states[place] for place in new])
        if not key.startswith(YIELDING):
            self._rename_built_in(key)

    def id(self, written: str) -> int:
        """The id of `name` or `name[key=value,...]`. A block that has only a placeholder is found too."""
        if not isinstance(written, str):
            return self[written]
        if written not in self._id_cache:
            self._id_cache[written] = self._id_of(*parse_state(written))
        return self._id_cache[written]

    def id_with(self, block: BlockType, properties: Mapping[str, str]) -> int:
        """Of a defined block. A property that is left out takes its default."""
        return self._current[block.key][nearest_state(block, properties)]

    def id_or_placeholder(self, written: str) -> int:
        """For saved text, which has keys. A state that the block lacks shows as the nearest that it has."""
        key, properties = parse_state(written)
        if key.startswith(YIELDING) and (color := color_in(key)):
            return self._color_id(color)
        if key not in self._items:
            return self._placeholder(key, properties)
        nearest = self.id_with(self.states[self._items[key]].type, properties)
        if properties.items() <= self.states[nearest].properties.items():
            return nearest
        for number in self._ids[key]:
            if self.saved_as[number] == written:
                return number
        self._require_room(key, 1)
        self._append([self.states[nearest]])
        self._requested[-1], self.saved_as[-1] = properties, written
        return len(self.states) - 1

    def left_by(self, block: BlockType) -> int:
        """The id of what stays in a cell when this block is broken."""
        return self.id(block.liquid if block.submerged else "air")

    def type(self, name: str) -> BlockType:
        return self.states[self.id(name)].type

    def find(self, name: str) -> BlockType | None:
        """Like type, but for a name that may well be no block's, since the error's hint takes milliseconds."""
        if name in self._items:
            return self.states[self._items[name]].type
        folded = name.casefold()
        is_known = name in self._ids or YIELDING + name in self._ids or folded in self._short_names or color_in(name)
        return self.type(name) if is_known else None

    def ids_of(self, full_name: str) -> list[int]:
        if full_name not in self._ids and (color := color_in(full_name)):
            return [self._color_id(color)]
        return self._ids.get(full_name) or self._ids.get(YIELDING + full_name, [])

    def _id_of(self, name: str, properties: dict[str, str]) -> int:
        if name in self._ids and name not in self._current:
            return self._placeholder(name, properties)
        try:
            block = self.states[self[name]].type
        except BadValueError:
            absent = [key for key in self._ids if name.casefold() in _spellings(key) and key not in self._current]
            if len(absent) != 1 or self._is_defined(name):
                raise
            return self._placeholder(absent[0], properties)
        block.check(properties := block.respelled(properties))
        return self.id_with(block, properties)

    def _is_defined(self, name: str) -> bool:
        return any(name.casefold() in _spellings(key) for key in self._items)

    def _color_id(self, color: str) -> int:
        key = YIELDING + color_name(color)
        if key in self._current:
            return self._current[key][0]
        if not self._spare:
            self._set_colors_aside(color_name(color))
        number, self._table = self._spare.pop(), None
        self.states[number], self.saved_as[number] = color_state(color), key
        self._current[key] = self._ids[key] = [number]
        if color not in self.layers:
            self.layers.add_color(color)
        if color in self._namesakes:
            self._rename_built_in(key)
        return number

    def _set_colors_aside(self, name: str) -> None:
        if self._color_count >= MAX_COLORS:
            raise BadValueError(f"There is no room for {name!r}: {MAX_COLORS:,} colour blocks is the most.")
        self._require_room(name, _COLORS_AT_ONCE)
        if _SPARE_COLOR not in self.layers:
            self.layers.add_color(_SPARE_COLOR)
        self._spare = list(reversed(range(len(self.states), len(self.states) + _COLORS_AT_ONCE)))
        self._color_count += _COLORS_AT_ONCE
        self._extend([color_state(_SPARE_COLOR)] * _COLORS_AT_ONCE)

    def _full_name(self, name: str) -> str:
        number = self._items.get(f"{YIELDING}{name}")
        is_free = number is not None and self.states[number].type.name == name
        return YIELDING + name if is_free else super()._full_name(name)

    def _is_built_in(self, full_name: str) -> bool:
        return full_name.startswith(YIELDING)

    def _rename_built_in(self, key: str) -> None:
        """A built-in goes by its key while a user's block has its plain name, so that every name means one block."""
        short = _spellings(key)[1]
        if (built_in := YIELDING + short) not in self._current:
            return
        block = self.states[self._current[built_in][0]].type
        is_taken = short in self._ids or any(
            other != built_in and short in _spellings(other) for other in self._current
        )
        states = states_of(replace(block, name=built_in if is_taken else short))
        self._redefine({n: states[nearest_state(block, self.states[n].properties)] for n in self._ids[built_in]})

    def _placeholder(self, key: str, properties: dict[str, str]) -> int:
        known = self._ids.get(key, ())
        found = [n for n in known if self.states[n].properties == properties]
        if found := found or [n for n in known if self._requested[n] == properties]:
            return found[0]
        self._require_room(key, 1)
        self._append([placeholder_state(key, properties)])
        self._rename_built_in(key)
        return len(self.states) - 1

    def _undefine(self, key: str) -> None:
        del self._current[key]
        self._redefine({n: self.states[n].placeholder for n in self._ids[key]})
        self._rename_built_in(key)

    def _redefine(self, states: Mapping[int, BlockState]) -> None:
        for number, state in states.items():
            self.states[number] = state
        self.redefined.update(states)
        self._changed()

    def _append(self, states: list[BlockState]) -> None:
        """They are of one block."""
        if states:
            self._ids.setdefault(states[0].type.key, []).extend(range(len(self.states), len(self.states) + len(states)))
            self._extend(states)

    def _extend(self, states: list[BlockState]) -> None:
        self._requested += [state.properties for state in states]
        self.saved_as += [state.saved_text for state in states]
        self.states += states
        self._changed()

    def _changed(self) -> None:
        self._table = self._joins = None
        self._id_cache.clear()
        self.version += 1

    def _require_room(self, name: str, count: int) -> None:
        if len(self.states) + count > FIRST_STATE_EDIT:
            raise BadValueError(f"There is no room for {name!r}: {FIRST_STATE_EDIT:,} block states is the most.")


def _spellings(key: str) -> tuple[str, str]:
    return key.casefold(), key.rpartition(":")[2].casefold()
