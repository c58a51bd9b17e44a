"""Switches flying through blocks on and off."""

from ecsworld.components import Controlled, Player
from ecsworld.core.hud import Hud
from ecsworld.core.input import Input
from ecsworld.core.time import Time
from ecsworld.ecs.world import World
from ecsworld.player.noclip import switch_noclip


def noclip_key(world: World, dt: float) -> None:
    if world.resource(Input).pressed("noclip") and not world.resource(Time).paused:
        # Like the key for flying, it does nothing in a game without flight.
        for _, (_, player) in world.query(Controlled, Player)[-1:]:
            if player.may_fly:
                world.resource(Hud).say(switch_noclip(world), 2.0)
