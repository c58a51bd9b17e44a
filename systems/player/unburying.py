"""Moves players out of blocks, however they came to be there."""

from ecsworld.bodies.unburying import ground_is_ready, unbury
from ecsworld.components import Body, Player, Transform
from ecsworld.ecs.world import World


class UnburyPlayers:
    def __init__(self) -> None:
        self._start_checked = False

    def __call__(self, world: World, dt: float) -> None:
        # Settling for a picture takes no time, and leaves the eye exactly where it was put.
        if (self._start_checked and not dt) or not ground_is_ready(world):
            return
        self._start_checked = True
        for entity, (_, transform, body) in world.query(Player, Transform, Body):
            unbury(world, entity, transform, body)
