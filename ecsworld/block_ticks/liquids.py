"""How water and lava differ in their flow."""

from dataclasses import dataclass, field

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
    quenched_by: str = ""
    """The block that turns it to stone."""
    states: list[str] = field(init=False)
    """The block state of each level."""
    levels: dict[str, int] = field(init=False)
    """The level of each block state."""

    def __post_init__(self) -> None:
        flowing = (f"{self.name}[level={level}]" for level in (*range(1, FALLING), "falling"))
        self.states = ["air", *flowing, self.name]
        self.levels = {state: level for level, state in enumerate(self.states)}


WATER = Liquid("water", seconds=0.2, loss=1, renews=True)
LAVA = Liquid("lava", seconds=1.0, loss=2, quenched_by="water")
