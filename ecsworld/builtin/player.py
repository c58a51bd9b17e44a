"""Someone to walk, fly, dig and build."""

from ecsworld.app import App
from ecsworld.ecs.schedule import Stage
from ecsworld.events import Started
from ecsworld.resources.aim import Aim
from ecsworld.systems.aiming import aiming
from ecsworld.systems.building import building
from ecsworld.systems.eyes import eyes
from ecsworld.systems.hotbar import hotbar
from ecsworld.systems.look import look
from ecsworld.systems.movement import movement
from ecsworld.systems.pause import pause
from ecsworld.systems.physics import physics
from ecsworld.systems.riding import riding
from ecsworld.systems.spawning import rescue, spawn_player
from ecsworld.systems.transforms import transforms
from ecsworld.systems.unburying import Unburying, unbury_players

requires = ("ecsworld.controls", "ecsworld.voxels", "ecsworld.bodies")


def setup(app: App) -> None:
    app.add_resource(Aim())
    app.add_resource(Unburying())
    app.on(Started, spawn_player)
    app.add_system(look, Stage.INPUT, after=pause)
    app.add_system(movement, Stage.FIXED_UPDATE, before=physics)
    app.add_system(rescue, Stage.UPDATE)
    app.add_system(aiming, Stage.UPDATE)
    app.add_system(hotbar, Stage.UPDATE, after=aiming)
    app.add_system(building, Stage.UPDATE, after=hotbar)
    app.add_system(unbury_players, Stage.TRANSFORM, after=riding)
    app.add_system(eyes, Stage.TRANSFORM, after=unbury_players, before=transforms)
