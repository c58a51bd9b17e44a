"""Moves players out of blocks, however they came to be there."""

from ecsworld.bodies.unburying import ground_is_ready, unbury
from ecsworld.collision.space import CollisionSpace
from ecsworld.components import Body, Parent, Player, Transform
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.player.noclip import is_noclipping


class UnburyPlayers:
    def __init__(self) -> None:
        self._start_checked = False
        self._clear: dict[Entity, tuple[float, ...]] = {}
        """The blocks' version, and each player's size and position, when they were last known to be clear."""

    def __call__(self, world: World, dt: float) -> None:
        # Settling for a picture takes no time, and leaves the eye exactly where it was put.
        if (self._start_checked and not dt) or not ground_is_ready(world):
            return
        self._start_checked = True
        blocks, _ = world.resource(CollisionSpace).version()
        last, self._clear = self._clear, {}
        for entity, (player, transform, body) in world.query(Player, Transform, Body, without=Parent):
            if is_noclipping(player):
                continue
            if last.get(entity) != (blocks, body.width, body.height, *transform.position):
                unbury(world, entity, transform, body)
            self._clear[entity] = blocks, body.width, body.height, *transform.position
