"""Other tools' blocks for ours."""

from collections.abc import Callable, Sequence

from ecsworld.voxel.block_types.colors import color_in
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.structures.structure import ForeignBlock


def minecraft_palette(texts: Sequence[str], state_of: Callable[[str], BlockState | None]) -> list[ForeignBlock]:
    return [
        ForeignBlock("minecraft:air") if text == "air" else ForeignBlock("minecraft:stone", (), text) for text in texts
    ]


def color_palette(texts: Sequence[str], state_of: Callable[[str], BlockState | None]) -> list[ForeignBlock]:
    return [ForeignBlock(color_in(text) or "#808080") for text in texts]
