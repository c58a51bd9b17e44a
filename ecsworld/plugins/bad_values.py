"""Finds the values that get past a component's checks, because they were changed in place: `position.x = nan`."""

import math

from ecsworld.components import Hotbar, Intent
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3


def reset_bad_values(world: World) -> list[str]:
    """Returns a message for each. Once reset, none can be taken for the cause of a system's later error."""
    found = world.resource(Store).collect()
    for entity, (intent,) in world.query(Intent):
        if not all(map(math.isfinite, intent.move)):
            found.append(f"The move of entity {entity}'s Intent holds NaN or infinity: {intent.move}.")
            intent.move = Vec3()
    for entity, (hotbar,) in world.query(Hotbar):
        for slot, name in enumerate(list[object](hotbar.slots)):
            if not isinstance(name, str):
                found.append(f"Slot {slot} of entity {entity}'s Hotbar holds {name!r:.60}, and not a block's name.")
                hotbar.slots[slot] = "air"
    return found
