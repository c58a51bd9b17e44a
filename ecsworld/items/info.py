"""What is known about a kind of item."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field

from ecsworld.blocks.traits import to_group
from ecsworld.components.items import MAX_STACK, to_count
from ecsworld.errors import BadValueError
from ecsworld.maths import to_number


@dataclass(frozen=True, slots=True)
class Tool:
    """What makes an item dig faster or hit harder."""

    speeds: Mapping[str, float] = field(default_factory=dict)
    """By group, such as "#rock": how many times faster than a hand it digs those blocks."""
    _: KW_ONLY
    level: int = 1
    """In its groups, it gets the drops of the blocks whose tool_level is no higher."""
    uses: int = 100
    """Blocks and blows before it breaks. With 0, it never does."""
    damage: float = 2.0

    def __post_init__(self) -> None:
        if not isinstance(self.speeds, Mapping):
            raise BadValueError(f'A tool\'s speeds are a dict such as {{"#rock": 4}}, not {self.speeds!r:.60}.')
        speeds = {f"#{to_group(name)}": to_number(it, "A tool's speed", 0.01) for name, it in self.speeds.items()}
        object.__setattr__(self, "speeds", speeds)
        to_count(self.level, "A tool's level")
        to_count(self.uses, "A tool's uses")
        to_number(self.damage, "A tool's damage", 0)


@dataclass(frozen=True, slots=True)
class ItemInfo:
    """A kind of item's properties."""

    name: str
    title: str
    """What players read."""
    groups: frozenset[str] = frozenset()
    max_stack: int = MAX_STACK
    block: str | None = None
    """The one that it places."""
    tool: Tool | None = None
    food: float = 0.0
    """The points of health that eating it gives."""


def title_of(name: str) -> str:
    return name.rpartition(":")[2].replace("_", " ").capitalize()
