"""On a first start, holds the game's clock until bodies can move."""

from ecsworld.compiling import COMPILING
from ecsworld.components import Body
from ecsworld.core.hud import Hud
from ecsworld.core.ticker import Ticker
from ecsworld.core.time import Time
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World

MESSAGE = "Compiling physics for this computer. Play begins in a moment."


def wait_for_physics(world: World, dt: float) -> None:
    ticker = world.resource(Ticker)
    # In lockstep it is compiled when it is called, so that a run repeats exactly.
    waiting = "bodies" in COMPILING and Body in world.resource(Store).holders and not world.resource(Time).lockstep
    if waiting and not ticker.waiting:
        world.resource(Hud).say(MESSAGE)
    ticker.waiting = waiting
