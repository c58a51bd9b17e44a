"""The events of the app's life cycle, and of its plugins'."""

from dataclasses import dataclass

from ecsworld.ecs.entity import Entity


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

    is_autosave: bool = True
    """False if the game waits for this save, so that a long pause is no harm."""


@dataclass(frozen=True, slots=True)
class Stashing:
    """These entities, or some of their components, are about to be removed, and may be restored later."""

    entities: tuple[Entity, ...]


@dataclass(frozen=True, slots=True)
class EntitiesRestored:
    """Despawned entities have been restored, with the same ids."""

    entities: tuple[Entity, ...]


@dataclass(frozen=True, slots=True)
class PluginAdded:
    """A plugin has been set up while the game runs: it is new, fixed or reloaded."""

    name: str


@dataclass(frozen=True, slots=True)
class PluginStarted:
    """A plugin that was added while the game runs has received Started."""

    name: str


@dataclass(frozen=True, slots=True)
class PluginLeaving:
    """A plugin is about to be removed while the game runs. What it registered is still there."""

    name: str


@dataclass(frozen=True, slots=True)
class RegisteredLate:
    """A component or a saved resource has been registered by a system or a handler, and not by a setup."""
