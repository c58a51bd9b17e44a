"""Emits the built-in particles: debris from a broken block, and splashes."""

import math
from functools import partial

from ecsworld.blocks.events import BlockBroken
from ecsworld.blocks.ids import BlockIds
from ecsworld.bodies.events import Splash
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3
from ecsworld.particles.particles import Particles

SPRAY, FOAM = "#b4dcff", "#f0f8ff"
_SPOTS = [Vec3(*((0.5 + n * step) % 1 for step in (0.81917, 0.67104, 0.5497))) for n in range(8)]
"""Where in a box its chips start. The first few of this sequence are spread evenly too."""


def emit_debris(world: World, broken: BlockBroken) -> None:
    ids, corner = world.resource(BlockIds), Vec3(*broken.position)
    state = ids.states[ids.id(broken.state or broken.block)]
    burst = partial(world.resource(Particles).burst, life=1.3, glow=1.5 if state.light else 0.0, velocity=(0, 2, 0))
    if state.type.shape == "cube":
        burst(corner + Vec3(0.5), 36, block=str(state), speed=2.6, size=0.19, spread=0.45)
    elif state.type.replaceable:
        burst(corner + Vec3(0.5, 0.35, 0.5), 14, block=str(state), speed=1.6, size=0.11, spread=0.2)
    else:
        for cell in filter(None, ((0, 0, 0), state.other_cell)):
            for box in state.outline:
                low, extent = corner + Vec3(*cell) + Vec3(*box[:3]), Vec3(*box[3:]) - Vec3(*box[:3])
                thinnest, middle, longest = sorted(extent)
                size = min(0.09 + 0.2 * thinnest, 0.19)
                for spot in _SPOTS[: max(round(len(_SPOTS) * longest * math.sqrt(middle) / len(state.outline)), 2)]:
                    burst(low + extent * spot, 3, block=str(state), speed=1.2 + 1.4 * thinnest, size=size)


def emit_splash(world: World, splash: Splash) -> None:
    particles, force, liquid = world.resource(Particles), splash.force, splash.liquid.type
    above, rise = splash.position + Vec3(0, 0.3, 0), 2.5 + 4.5 * force
    clear = liquid.draw == "blended"
    particles.burst(
        above,
        math.ceil(14 + 90 * force),
        color=SPRAY if clear else "white",
        block=None if clear else liquid.name,
        speed=1.8 + 2.6 * force,
        size=0.085,
        life=rise / 6.5,
        glow=1.5 if liquid.light else 0.0,
        spread=0.45,
        velocity=(0, rise, 0),
    )
    if clear and force > 0.3:
        # Bubbles, since a player who dives in cannot see the spray.
        below = splash.position - Vec3(0, 2.2, 0)
        particles.burst(below, 130, color=FOAM, speed=1, size=0.05, life=1.4, gravity=-1.2, spread=1.6)
    if clear:
        count, size = math.ceil(5 + 22 * force), 0.25 + 0.3 * force
        particles.burst(
            above, count, color=FOAM, soft=True, speed=3.5, size=size, life=0.6, gravity=9, velocity=(0, rise / 2, 0)
        )
