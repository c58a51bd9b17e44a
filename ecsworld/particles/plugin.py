"""Chips, splashes, smoke and fire. They need neither voxels nor a picture."""

from ecsworld.blocks.events import BlockBroken
from ecsworld.blocks.ids import BlockIds
from ecsworld.components.bodies import Splash
from ecsworld.core.app import App
from ecsworld.ecs.schedule import Stage
from ecsworld.particles.particles import Particles, Swarm
from ecsworld.systems.particles.debris import chips, spray
from ecsworld.systems.particles.particles import Moving


def setup(app: App) -> None:
    app.add_resource(swarm := Swarm())
    app.add_resource(Particles(swarm, lambda block: app.resource(BlockIds).id(block)))
    app.on(BlockBroken, chips)
    app.on(Splash, spray)
    app.add_system(Moving(), Stage.UPDATE, name="particles")
