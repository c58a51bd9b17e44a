"""Whether the local player may use the builder's tools."""

from ecsworld.components import Player
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.player.local import local_component


def is_builder(world: World) -> bool:
    return (player := local_component(world, Player)) is None or player.builder


def require_builder(world: World) -> None:
    if not is_builder(world):
        raise BadValueError("Undo and the builder's tools are off in this game. In survival, /mode creative has them.")
