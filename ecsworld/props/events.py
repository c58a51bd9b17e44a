"""The events of props."""

from dataclasses import dataclass

from ecsworld.ecs.entity import Entity


@dataclass(frozen=True, slots=True)
class PropBuilt:
    """A prop's model has loaded, and its primitives have been spawned."""

    prop: Entity


@dataclass(frozen=True, slots=True)
class PropsBuilt:
    """For the engine's own handlers: props of one model have been built. The PropBuilt of each comes next."""

    props: list[Entity]


@dataclass(frozen=True, slots=True)
class PropFailed:
    """Something that a prop asked for cannot be done. The game goes on without it."""

    prop: Entity
    key: str
    """What failed, by its key in a scene file."""
    message: str


@dataclass(frozen=True, slots=True)
class AnimationFinished:
    """A clip that plays once has reached its end."""

    prop: Entity
    clip: str | int
    """As its Animation named it."""
