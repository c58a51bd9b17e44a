"""Emits the built-in particles: debris from a broken block, and splashes."""

import math

from ecsworld.blocks.events import BlockBroken
from ecsworld.blocks.ids import BlockIds
from ecsworld.bodies.events import Splash
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3
from ecsworld.particles.particles import Particles

SPRAY, FOAM = "#b4dcff", "#f0f8ff"


def emit_debris(world: World, broken: BlockBroken) -> None:
    block = world.resource(BlockIds).type(broken.block)
    whole = block.shape == "cube" or (block.solid and not block.replaceable)
    world.resource(Particles).burst(
        Vec3(*broken.position) + Vec3(0.5, 0.5 if whole else 0.35, 0.5),
        36 if whole else 14,
        block=broken.block,
        speed=2.6 if whole else 1.6,
        size=0.19 if whole else 0.11,
        life=1.3,
        glow=1.5 if block.light else 0.0,
        spread=0.45 if whole else 0.2,
        velocity=(0, 2, 0),
    )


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
