"""Someone to walk, fly, dig and build."""

from ecsworld.core.app import App
from ecsworld.core.events import Started
from ecsworld.ecs.schedule import Stage
from ecsworld.player.aim import Aim
from ecsworld.systems.bodies.physics import physics
from ecsworld.systems.bodies.unburying import Unburying, unbury_players
from ecsworld.systems.collision.riding import riding
from ecsworld.systems.controls.pause import pause
from ecsworld.systems.hierarchy.transforms import transforms
from ecsworld.systems.player.aiming import aiming
from ecsworld.systems.player.building import building
from ecsworld.systems.player.eyes import eyes
from ecsworld.systems.player.hotbar import hotbar
from ecsworld.systems.player.look import look
from ecsworld.systems.player.movement import movement
from ecsworld.systems.player.spawning import rescue, spawn_player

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
