"""The /spawn command. Its docstring is its help."""

from typing import Annotated

from ecsworld.blocks.solids import Solids
from ecsworld.components import Body, Creature, Player, Transform
from ecsworld.creatures.api import Creatures
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import Vec3, heading
from ecsworld.player.local import local_component


def spawn(world: World, name: Annotated[str, lambda world: world.resource(Creatures)], at: Vec3 | None = None) -> str:
    """Puts a creature in front of you, or at a position.

    It stays until it dies.
    """
    if at is None:
        player, transform = local_component(world, Player), local_component(world, Transform)
        if player is None or transform is None:
            raise BadValueError("This world has no player, so give a position.")
        at = transform.position + heading(player.yaw) * Vec3(0, 0, -3)
    entity = world.resource(Creatures).spawn(name, at)
    body = world.try_get(entity, Body) or Body()
    at = world.get(entity, Transform).position = world.resource(Solids).free_place(at, body.width, body.height)
    return "Spawned {} at {:.1f}, {:.1f}, {:.1f}.".format(world.get(entity, Creature).name, *at)
