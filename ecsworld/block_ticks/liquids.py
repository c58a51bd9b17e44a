"""How water and lava differ in their flow."""

from dataclasses import dataclass, field

from ecsworld.voxel.block_types.built_in import built_in_blocks

FALLING, SOURCE = 8, 9
"""Liquid levels. 0 is no liquid, and 1 to 7 are the depths of one that is spreading."""


@dataclass(slots=True)
class Liquid:
    name: str
    seconds: float
    """To advance one block."""
    loss: int
    """Levels lost for each block that it spreads."""
    renews: bool = False
    """Whether two sources make a third between them."""
    quenched_by: "Liquid | None" = None
    """The liquid that turns it to stone."""
    plants: tuple[str, ...] = ()
    """The blocks that stand in a source of it."""
    states: list[str] = field(init=False)
    """The block state of each level."""
    levels: dict[str, int] = field(init=False)
    """The level of each block state."""

    def __post_init__(self) -> None:
        flowing = (f"{self.name}[level={level}]" for level in (*range(1, FALLING), "falling"))
        self.states = ["air", *flowing, self.name]
        self.levels = {state: level for level, state in enumerate(self.states)} | dict.fromkeys(self.plants, SOURCE)


SEA_PLANTS = [block for block in built_in_blocks().values() if block.submerged]
# One goes by its key while a plugin's block has its plain name.
WATER = Liquid("water", 0.2, loss=1, renews=True, plants=tuple(n for it in SEA_PLANTS for n in (it.name, it.key)))
LAVA = Liquid("lava", seconds=1.0, loss=2, quenched_by=WATER)
