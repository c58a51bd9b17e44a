"""The `creatures` part: Creatures, Creature and Hunter."""

from ecsworld.components import Creature, Hunter
from ecsworld.components.creatures import Flash
from ecsworld.core.app import App
from ecsworld.core.last_handlers import on_last
from ecsworld.core.providing import provide_all
from ecsworld.creatures.api import Creatures
from ecsworld.creatures.built_places import BuiltPlaces
from ecsworld.creatures.population import Kills
from ecsworld.creatures.surroundings import Surroundings
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.schedule import Stage
from ecsworld.health.events import Died, Hurt
from ecsworld.systems.creatures.hunting import hunter_removed, hunting, retaliate
from ecsworld.systems.creatures.injuries import creature_died, creature_injuries, flash_removed, flinch
from ecsworld.systems.creatures.spawning import SpawnCreatures
from ecsworld.systems.creatures.upkeep import creature_upkeep
from ecsworld.systems.navigation.navigation import navigation

requires = ("ecsworld.voxels", "ecsworld.navigation", "ecsworld.health")


def setup(app: App) -> None:
    app.add_resource(Creatures(app.world, app.resource(Ownership)))
    app.add_resource(Kills(), saved=True)
    provide_all(app, Surroundings, BuiltPlaces)
    app.add_component(Creature)
    app.add_component(Hunter)
    app.on_remove(Hunter, hunter_removed)
    app.on_remove(Flash, flash_removed)
    app.on(Hurt, flinch)
    app.on(Hurt, retaliate)
    on_last(app, Died, creature_died)
    app.add_system(SpawnCreatures(), Stage.FIXED_UPDATE, before=navigation, name="creature_spawning")
    for system in (creature_upkeep, hunting, creature_injuries):
        app.add_system(system, Stage.FIXED_UPDATE, before=navigation)
