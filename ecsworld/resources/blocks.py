"""The kinds of block, and the ids of their states."""

import re
from collections.abc import Mapping

from ecsworld.ecs.ledger import Ledger
from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.resources.registry import Registry
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.definitions import AIR_TYPE, ORIENTATIONS, BlockType
from ecsworld.voxel.states import BlockState, states_of
from ecsworld.voxel.table import BlockTable, build_table

_WITH_STATE = re.compile(r"\s*([^\[\]]*?)\s*\[([^\[\]]*)\]\s*")


class Blocks(Registry[range]):
    """Maps a name to the ids of its states. Ids are never reused, so a loaded chunk stays meaningful."""

    def __init__(self, ledger: Ledger) -> None:
        super().__init__(ledger, "block")
        self.states: list[BlockState] = []
        self._table: BlockTable | None = None
        self.add(AIR_TYPE)

    @property
    def table(self) -> BlockTable:
        if self._table is None:
            self._table = build_table(self.states)
        return self._table

    def add(self, block: BlockType) -> None:
        states = list(states_of(block))
        ids = range(len(self.states), len(self.states) + len(states))
        if ids.stop > UNEDITED:
            raise BadValueError(f"There is no room for {block.name!r}: {UNEDITED:,} block states is the most.")
        self.register(block.name, ids)
        self.states += states
        self._table = None

    def id(self, written: str) -> int:
        """The id of `name` or `name[key=value,...]`."""
        match = _WITH_STATE.fullmatch(written) if isinstance(written, str) and "[" in written else None
        if match is None:
            return self[written].start
        pairs = (pair.partition("=") for pair in match[2].casefold().split(",") if pair.strip())
        return self.id_with(match[1], {key.strip(): value.strip() for key, _, value in pairs})

    def id_with(self, name: str, properties: Mapping[str, str]) -> int:
        ids = self[name]
        default = self.states[ids.start]
        options = ORIENTATIONS[default.type.orientation]
        for key, value in properties.items():
            if key not in options:
                has = f" It has: {', '.join(options)}." if options else " It has none."
                raise BadValueError(f"{name!r} has no state called {key!r}.{did_you_mean(key, options) or has}")
            if value not in options[key]:
                raise BadValueError(f"The {key} of {name!r} is one of {', '.join(options[key])}, not {value!r}.")
        wanted = {**default.properties, **properties}
        return next(number for number in ids if self.states[number].properties == wanted)

    def type(self, name: str) -> BlockType:
        return self.states[self.id(name)].type
