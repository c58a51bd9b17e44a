"""Props, the public API for looking up props, their nodes and their clips."""

from typing import TYPE_CHECKING

from ecsworld.components import Name, Transform
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import NotFoundError, did_you_mean

if TYPE_CHECKING:  # It imports numba, which importing ecsworld must not.
    from ecsworld.props.builder import PropBuilder


class Props:
    """A call that needs a prop's model blocks until that model has loaded."""

    def __init__(self, world: World, builder: "PropBuilder") -> None:
        self._world = world
        self._builder = builder

    def find(self, name: str) -> Entity:
        """The oldest entity with this Name, such as a scene's prop or light."""
        named = self._world.query(Name)
        for entity, (found,) in named:
            if found.value == name:
                return entity
        hint = did_you_mean(name, (found.value for _, (found,) in named))
        raise NotFoundError(f"No entity is called {name!r}.{hint}")

    def node(self, prop: Entity, name: str) -> Entity:
        """An entity for a node of the prop's model. What is written to its Transform overrides any animation."""
        placement = self._builder.ensure_built(prop)
        node = self._builder.nodes.node(placement, placement.asset.prepared.node(name))
        if (transform := self._world.try_get(node, Transform)) is not None:
            placement.asset.poses.node_transforms[placement.pose].setdefault(node, transform)
        return node

    def primitives(self, prop: Entity) -> list[Entity]:
        return list(self._builder.ensure_built(prop).primitives)

    def clips(self, prop: Entity) -> dict[str, float]:
        """The model's animation clips, with their lengths in seconds."""
        prepared = self._builder.ensure_built(prop).asset.prepared
        return {name: clip.duration for name, clip in zip(prepared.clip_names, prepared.model.clips, strict=True)}
