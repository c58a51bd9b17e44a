"""The built-in events."""

from dataclasses import dataclass
from typing import Literal

from ecsworld.ecs.entity import Entity
from ecsworld.maths import Cell


@dataclass(frozen=True, slots=True)
class Started:
    """Every plugin is set up and the first tick is next: the moment to spawn entities."""

    first_time: bool = True
    """False if the world was saved with this handler's plugin before, so what it spawned then is back."""


@dataclass(frozen=True, slots=True)
class StartFinished:
    """Every handler of Started has run."""


@dataclass(frozen=True, slots=True)
class Closing:
    """The game is ending, and everything is still in place."""


@dataclass(frozen=True, slots=True)
class Closed:
    """Every handler of Closing has run: the last moment to save."""


@dataclass(frozen=True, slots=True)
class Saving:
    """The world is about to be saved, perhaps between ticks: the moment to finish what is half done."""


@dataclass(frozen=True, slots=True)
class Stashing:
    """These entities, or some of their components, are about to go and may be wanted back."""

    entities: tuple[Entity, ...]


@dataclass(frozen=True, slots=True)
class SceneUpdated:
    """An edit to the scene has changed one of its props or lights, or brought it back."""

    entity: Entity


@dataclass(frozen=True, slots=True)
class Revived:
    """Despawned entities are back, under the same numbers."""

    entities: tuple[Entity, ...]


@dataclass(frozen=True, slots=True)
class PluginAdded:
    """A plugin has been set up while the game runs: it is new, mended or reloaded."""

    name: str


@dataclass(frozen=True, slots=True)
class PluginStarted:
    """A plugin that was added while the game runs has had its Started."""

    name: str


@dataclass(frozen=True, slots=True)
class PluginLeaving:
    """A plugin is about to be removed while the game runs. What it registered is still there."""

    name: str


@dataclass(frozen=True, slots=True)
class RegisteredLate:
    """A component or a saved resource has been registered by a system or a handler, and not by a setup."""


@dataclass(slots=True)
class BlockEdit:
    """The player is about to break or place a block. Any handler may cancel that."""

    position: Cell
    block: str
    """The one that would go, or come."""
    action: Literal["break", "place"]
    cancelled: bool = False

    def cancel(self) -> None:
        self.cancelled = True


@dataclass(frozen=True, slots=True)
class BlocksEdited:
    """All that one break or place by the player is about to write. It starts a step of the history."""

    changes: tuple[tuple[Cell, str, str], ...]
    """Each cell, with its state before and after."""


@dataclass(frozen=True, slots=True)
class BlockUsed:
    """The player used a block that has an on_use."""

    position: Cell
    block: str


@dataclass(frozen=True, slots=True)
class BlockBroken:
    """The player broke a block."""

    position: Cell
    block: str


@dataclass(frozen=True, slots=True)
class BlockPlaced:
    """The player placed a block."""

    position: Cell
    block: str


@dataclass(frozen=True, slots=True)
class PropBuilt:
    """A prop's model has loaded, and its primitives have been spawned."""

    prop: Entity


@dataclass(frozen=True, slots=True)
class PropFailed:
    """Something that a prop asked for cannot be done. The game goes on without it."""

    prop: Entity
    key: str
    """What failed, by its key in a scene file."""
    message: str
