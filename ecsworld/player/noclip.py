"""Flying through blocks and props."""

from ecsworld.components import Player
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.player.local import local_component


def is_noclipping(player: Player | None) -> bool:
    return player is not None and player.noclip and player.flying and player.may_fly


def switch_noclip(world: World, on: bool | None = None) -> str:
    """Sets it for the local player, or with None toggles it. Returns what to tell them."""
    if (player := local_component(world, Player)) is None:
        raise BadValueError("This world has no player.")
    on = not is_noclipping(player) if on is None else on
    if on and not player.may_fly:
        raise BadValueError("You cannot fly in this world, so you cannot fly through blocks.")
    player.noclip, player.flying = on, player.flying or on
    return "You fly through blocks." if on else "Blocks are solid again."
