"""Drops, the public API for putting items into the world."""

import math
from random import Random

from ecsworld.components import Body, DroppedItem, Transform
from ecsworld.components.items import Stack, to_count
from ecsworld.core.time import Time
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.items.api import Items
from ecsworld.maths import Point, Vec3, to_number, to_position, to_vec3

SIZE = 0.25
"""Of a dropped item's Body."""
MAX_STACKS = 10_000
"""In one call."""


def item_body(velocity: Vec3) -> Body:
    return Body(width=SIZE, height=SIZE, step_height=0, gravity=20, velocity=Vec3(velocity))


class Drops:
    def __init__(self, world: World, items: Items) -> None:
        self._world, self._items = world, items
        self.random = Random(0)

    def drop(
        self, item: str | Stack, position: Point, count: int = 1, *, velocity: Point | None = None, delay: float = 0.0
    ) -> list[Entity]:
        """Spawns an entity for each stack, with its middle there. A Stack has its own count.

        With no velocity, each is tossed a little. delay is the seconds before it can be picked up.
        """
        if isinstance(item, Stack):
            stack, left = self._items.renamed(item), item.count
        else:
            stack, left = self._items.checked(Stack(item)), to_count(count, "The count to drop")
        feet = to_position(position, "The position of a drop") - Vec3(0, SIZE / 2, 0)
        thrown = None if velocity is None else to_vec3(velocity, "The velocity of a drop")
        ready_at = self._world.resource(Time).elapsed + to_number(delay, "The delay of a drop", 0)
        if left > MAX_STACKS * (limit := self._items.stack_limit(stack)):
            raise BadValueError(f"One drop makes at most {MAX_STACKS:,} stacks, and {left:,} of {stack.item} is more.")
        entities = []
        while (part := stack.with_count(min(left, limit))) is not None:
            body = item_body(self._toss() if thrown is None else thrown)
            entities.append(self._world.spawn(Transform(Vec3(feet)), body, DroppedItem(part, ready_at=ready_at)))
            left -= part.count
        return entities

    def _toss(self) -> Vec3:
        angle, speed = self.random.uniform(0, math.tau), self.random.uniform(0.3, 1.0)
        return Vec3(speed * math.cos(angle), self.random.uniform(2.4, 3.2), speed * math.sin(angle))
