"""The numeric ids of block states."""

import re
from collections.abc import Mapping
from functools import partial

from ecsworld.core.registry import Registry
from ecsworld.ecs.ownership import Ownership
from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.voxel.block_types.definitions import AIR_TYPE, BlockType
from ecsworld.voxel.block_types.flattening import build_table
from ecsworld.voxel.block_types.states import BlockState, placeholder_state, states_of
from ecsworld.voxel.block_types.table import BlockTable
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.layout import MAX_LAYERS

_WITH_STATE = re.compile(r"\s*(.*?)\s*\[([^\[\]]*)\]\s*", re.DOTALL)


class BlockIds(Registry[int]):
    """Maps the name of each defined block to the id of its default state.

    An id keeps its name permanently, so chunks stay meaningful: while the block is not defined, it is a placeholder.
    """

    def __init__(self, ownership: Ownership) -> None:
        super().__init__(ownership, "block")
        self.states: list[BlockState] = []
        """By id. Changed in place, so it may be held."""
        self.saved_as: list[str] = []
        """By id, the text that it was made for. A save holds that, so a state outlasts a definition that lacks it."""
        self.layers: dict[str, int] = {"missing": 0}
        """Each texture's layer in the array. It only grows, so meshes stay right."""
        self.version = 0
        """Goes up whenever states changes."""
        self.redefined: set[int] = set()
        """Ids whose definition has changed, and whose chunks have not yet been marked as changed."""
        self._ids: dict[str, list[int]] = {}
        self._requested: list[dict[str, str]] = []
        """By id, the properties that it was made for, which a later definition may lack."""
        self._id_cache: dict[str, int] = {}
        self._table: BlockTable | None = None
        self.define(AIR_TYPE)

    @property
    def table(self) -> BlockTable:
        if self._table is None:
            self._table = build_table(self.states, self.layers)
        return self._table

    def define(self, block: BlockType) -> None:
        states = list(states_of(block))
        textures = dict.fromkeys(face.texture for state in states for face in state.faces)
        if len(textures.keys() | self.layers.keys()) > MAX_LAYERS:
            raise BadValueError(f"There is no room for {block.name!r}: {MAX_LAYERS:,} block textures is the most.")
        self._require_room(block.name, len(states))
        earlier = {number: _nearest(states, self._requested[number]) for number in self._ids.get(block.name, ())}
        self.register(block.name, next((n for n, state in earlier.items() if state is states[0]), len(self.states)))
        self._ownership.on_revoke(partial(self._undefine, block.name))
        for texture in textures:
            self.layers.setdefault(texture, len(self.layers))
        self._redefine(earlier)
        for state in states:
            if state not in earlier.values():
                self._append(state)

    def id(self, written: str) -> int:
        """The id of `name` or `name[key=value,...]`. A block that has only a placeholder is found too."""
        if not isinstance(written, str):
            return self[written]
        if written not in self._id_cache:
            self._id_cache[written] = self.id_with(*_parse(written))
        return self._id_cache[written]

    def id_with(self, name: str, properties: Mapping[str, str]) -> int:
        try:
            default = self.states[self[name]].type
        except BadValueError:
            absent = [full for full in self._ids if name.casefold() in _spellings(full) and full not in self._items]
            if len(absent) != 1 or any(name.casefold() in _spellings(full) for full in self._items):
                raise
            return self._placeholder(absent[0], dict(properties))
        options = default.options
        for key, value in properties.items():
            if key not in options:
                has = f" It has: {', '.join(options)}." if options else " It has none."
                raise BadValueError(f"{name!r} has no state called {key!r}.{did_you_mean(key, options) or has}")
            if value not in options[key]:
                raise BadValueError(f"The {key} of {name!r} is one of {', '.join(options[key])}, not {value!r}.")
        return self._id_nearest(default.name, properties)

    def id_or_placeholder(self, written: str) -> int:
        """For saved text, which has full names. A state that the block lacks shows as the nearest that it has."""
        name, properties = _parse(written)
        if name not in self._items:
            return self._placeholder(name, properties)
        nearest = self._id_nearest(name, properties)
        if properties.items() <= self.states[nearest].properties.items():
            return nearest
        for number in self._ids[name]:
            if self.saved_as[number] == written:
                return number
        self._require_room(name, 1)
        number = self._append(self.states[nearest])
        self._requested[number], self.saved_as[number] = properties, written
        return number

    def type(self, name: str) -> BlockType:
        return self.states[self.id(name)].type

    def ids_of(self, full_name: str) -> list[int]:
        return self._ids.get(full_name, [])

    def _id_nearest(self, name: str, properties: Mapping[str, str]) -> int:
        states = [self.states[number] for number in self._ids[name]]
        return self._ids[name][states.index(_nearest(states, properties))]

    def _placeholder(self, name: str, properties: dict[str, str]) -> int:
        known = self.ids_of(name)
        found = [n for n in known if self.states[n].properties == properties]
        if found := found or [n for n in known if self._requested[n] == properties]:
            return found[0]
        self._require_room(name, 1)
        return self._append(placeholder_state(name, properties))

    def _undefine(self, name: str) -> None:
        """Each placeholder is written exactly as its state was."""
        self._redefine({number: placeholder_state(*_parse(str(self.states[number]))) for number in self._ids[name]})

    def _redefine(self, states: Mapping[int, BlockState]) -> None:
        for number, state in states.items():
            self.states[number] = state
        self.redefined.update(states)
        self._changed()

    def _append(self, state: BlockState) -> int:
        self._ids.setdefault(state.type.name, []).append(len(self.states))
        self._requested.append(state.properties)
        self.saved_as.append(str(state))
        self.states.append(state)
        self._changed()
        return len(self.states) - 1

    def _changed(self) -> None:
        self._table = None
        self._id_cache.clear()
        self.version += 1

    def _require_room(self, name: str, count: int) -> None:
        if len(self.states) + count > UNEDITED:
            raise BadValueError(f"There is no room for {name!r}: {UNEDITED:,} block states is the most.")


def _parse(written: str) -> tuple[str, dict[str, str]]:
    match = _WITH_STATE.fullmatch(written) if "[" in written else None
    if match is None:
        return written, {}
    pairs = (pair.partition("=") for pair in match[2].casefold().split(",") if pair.strip())
    return match[1], {key.strip(): value.strip() for key, _, value in pairs}


def _spellings(full_name: str) -> tuple[str, str]:
    return full_name.casefold(), full_name.rpartition(":")[2].casefold()


def _nearest(states: list[BlockState], properties: Mapping[str, str]) -> BlockState:
    options = states[0].type.options
    wanted = {key: properties[key] if properties.get(key) in values else values[0] for key, values in options.items()}
    return next(state for state in states if state.properties == wanted)
