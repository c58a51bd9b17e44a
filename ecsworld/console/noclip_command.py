"""The /noclip command. Its docstring is its help."""

from ecsworld.ecs.world import World
from ecsworld.player.noclip import switch_noclip


def noclip(world: World, state: bool | None = None) -> str:
    """Lets you fly through blocks and props, or ends that.

    If it ends while you are inside a block, you are moved to the nearest room.
    """
    return switch_noclip(world, state)
