"""What each block id means to growth."""

from typing import NamedTuple

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.traits import BlockTraits
from ecsworld.growth.tuning import TreeKind, tree_kinds, tuning
from ecsworld.maths import Array
from ecsworld.voxel.block_types.built_in import built_in_blocks
from ecsworld.voxel.block_types.definitions import BlockType
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.layout import ALL_FACES, DOWN

PLANT, BED, DIRT, GRASS, LOG, LEAVES, OPAQUE, COVER, WATER, SPACE = (1 << bit for bit in range(10))
"""PLANT has yet to grow, and may on a BED. No grass spreads under a COVER. SPACE is air, or a plant on dry land."""


class PlantStage(NamedTuple):
    table: str
    """Its table in growth.toml."""
    beds: frozenset[int] | None
    """The ids that it grows on. None is any."""
    becomes: int | TreeKind


class GrowthKinds:
    """Built-in blocks are found by their keys, since a plugin's block may have the plain name."""

    def __init__(self, ids: BlockIds, traits: BlockTraits) -> None:
        self._ids, self._traits = ids, traits
        self._version = -1, -1
        self._flags: Array = np.zeros(0, np.uint16)
        self._stages: dict[int, PlantStage] = {}

    @property
    def flags(self) -> Array:
        """By id. UNEDITED has none."""
        if self._version != (self._ids.version, self._traits.version):
            self._build()
        return self._flags

    def stage(self, block: int) -> PlantStage | None:
        return self._stages[block] if self.flags.item(block) & PLANT else None

    def id(self, name: str) -> int:
        """The default state of a built-in block."""
        return self._ids.id_with(built_in_blocks()[name], {})

    def _build(self) -> None:
        self._version, states = (self._ids.version, self._traits.version), self._ids.states
        self._flags = flags = np.zeros(UNEDITED + 1, np.uint16)
        closed = np.array([state.closed for state in states])
        flags[: len(states)] = OPAQUE * (closed == ALL_FACES) | COVER * (closed >> DOWN & 1)
        types = {state.type.key: state.type for state in states}
        of_type = {key: self._flags_of(block) for key, block in types.items()}
        flags[: len(states)] |= np.array([of_type[state.type.key] for state in states], np.uint16)
        self._stages = self._plant_stages()
        flags[list(self._stages)] |= PLANT
        flags[[self.id(name) for name in (*tuning()["soil"], *tuning()["crops"]["on"])]] |= BED
        flags[self.id("dirt")] |= DIRT
        flags[self.id("grass")] |= GRASS

    def _flags_of(self, block: BlockType) -> int:
        groups = self._traits.of(block)["groups"]
        # A missing plugin's block may be a log.
        tree = LOG if "logs" in groups or block.placeholder else LEAVES * ("leaves" in groups)
        return tree | SPACE * block.is_dry_space | COVER * bool(block.liquid) | WATER * (block.liquid == "water")

    def _plant_stages(self) -> dict[int, PlantStage]:
        soil = frozenset(map(self.id, tuning()["soil"]))
        stages = {self.id(name): PlantStage("saplings", soil, tree) for name, tree in tree_kinds().items()}
        for table, beds in (("crops", frozenset(map(self.id, tuning()["crops"]["on"]))), ("bushes", None)):
            for block in (built_in_blocks()[name] for name in tuning()[table]["blocks"]):
                ((name, values),) = block.own_states
                ages = [self._ids.id_with(block, {name: value}) for value in values]
                stages |= {ages[n]: PlantStage(table, beds, ages[n + 1]) for n in range(len(ages) - 1)}
        return stages
