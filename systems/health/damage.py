"""Turns a Damage that no handler has cancelled into lost points."""

from ecsworld.components import Health
from ecsworld.ecs.world import World
from ecsworld.health.events import Damage, Died, Hurt


def apply_damage(world: World, damage: Damage) -> None:
    health = world.try_get(damage.entity, Health)
    if damage.cancelled or health is None or (lost := min(damage.amount, health.points)) <= 0:
        return
    health.points -= lost
    was_fatal = health.points <= 0
    world.emit(Hurt(damage.entity, lost, damage.by, damage.cause))
    # A handler of Hurt may have healed it, despawned it, or dealt the last blow itself.
    if was_fatal and health.points <= 0 and world.alive(damage.entity):
        world.emit(Died(damage.entity, damage.by, damage.cause))
