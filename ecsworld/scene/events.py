"""What an edit to the scene does to its entities."""

from dataclasses import dataclass

from ecsworld.ecs.entity import Entity


@dataclass(frozen=True, slots=True)
class SceneUpdated:
    """An edit to the scene has changed one of its props or lights, or brought it back."""

    entity: Entity


@dataclass(frozen=True, slots=True)
class LeavingScene:
    """An edit to the scene is about to remove these."""

    entities: frozenset[Entity]
