"""The resource that holds the running scene."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ecsworld.ecs.entity import Entity
from ecsworld.files.toml.scanner import KeyPath
from ecsworld.scene.editing.document import SceneDocument
from ecsworld.scene.entities.removed import RemovedCopies, RemovedState
from ecsworld.scene.spec import ObjectSpec, Scene


@dataclass(slots=True)
class OpenScene:
    scene: Scene | None = None
    specs: dict[Entity, ObjectSpec] = field(default_factory=dict)
    """What each of its entities was made from. A table that is copied has one, its anchor, with only a place."""
    anchor_of: Callable[[Entity], Entity] = lambda entity: entity
    """A copy's anchor. Any other entity is its own."""
    updating: bool = False
    """Whether specs is still being brought up to date with the scene."""
    document: SceneDocument | None = None
    """Its text and edits, while live reload runs."""
    start_target: list[Entity] = field(default_factory=list)
    """The prop to start in view of, and then its ancestors."""
    start_pose: tuple[float, float, float] | None = None
    """The player's x, z and yaw, once they have been set to show a prop."""
    removed: RemovedState = field(default_factory=RemovedState)
    despawned: set[KeyPath] = field(default_factory=set)
    """For opening a save: the props that the game had despawned when the world was saved."""
    detached: set[KeyPath] = field(default_factory=set)
    """The props that it had detached from their parents."""
    stripped: dict[KeyPath, set[type]] = field(default_factory=dict)
    """The components that it had removed. Adding and removing them again would run their hooks."""
    removed_copies: dict[KeyPath | Entity, RemovedCopies] = field(default_factory=dict)
    """The same for copies: by their table's key, or if that has left the scene, by its anchor."""
