"""Takes a creature from its wandering for a chase or a flight, and gives it back."""

from ecsworld.components import Animation, Collider, NavAgent, Transform, Wander
from ecsworld.components.animals import Stroll
from ecsworld.components.creatures import Chase, Creature, Errand, Fleeing, Parked, Vanishing, WindUp
from ecsworld.core.time import Time
from ecsworld.creatures.api import Creatures
from ecsworld.creatures.events import CreatureCalled
from ecsworld.creatures.population import feet_of
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Quat, Vec3
from ecsworld.props.measuring import model_of

_BREATHER = 1.5
"""Seconds that it rests before it strolls again."""
_FADE = 0.15


def take_over(world: World, entity: Entity) -> NavAgent:
    if (agent := world.try_get(entity, NavAgent)) is None:
        world.add(entity, agent := NavAgent())
    if world.try_get(entity, Errand) is None:
        world.add(entity, Errand(agent.target, agent.speed, agent.stop_distance))
    return agent


def release(world: World, entity: Entity) -> None:
    for state in (Chase, WindUp, Fleeing):
        world.remove(entity, state)
    errand, agent = world.remove(entity, Errand), world.try_get(entity, NavAgent)
    if errand is None or agent is None:
        return
    agent.target, agent.speed, agent.stop_distance = errand.target, errand.speed, errand.stop_distance
    if (stroll := world.try_get(entity, Stroll)) is not None and world.try_get(entity, Wander) is not None:
        agent.target, stroll.goal, stroll.remaining = None, None, _BREATHER
        if (creature := world.try_get(entity, Creature)) is not None and creature.wild:
            stroll.home = feet_of(world, entity)
        show_clip(world, entity, "idle")


def stand_still(world: World, entity: Entity) -> None:
    release(world, entity)
    if world.try_get(entity, NavAgent) is not None:
        take_over(world, entity).target = None


def clip_named(world: World, entity: Entity, *words: str) -> str | None:
    """The first that its model has."""
    model = model_of(world, entity)
    return None if model is None else next(filter(None, map(model.clip_matching, words)), None)


def show_clip(world: World, entity: Entity, *words: str) -> None:
    """Loops a wanderer's clip, unless one is playing once. Any other agent's clips are picked for it."""
    if world.try_get(entity, Wander) is None:
        return
    clip, animation = clip_named(world, entity, *words) or "", world.try_get(entity, Animation)
    if animation is None:
        if clip:
            world.add(entity, Animation(clip))
    elif not animation.once:
        if (animation.clip, animation.fade) != (clip, _FADE):
            animation.clip, animation.fade = clip, _FADE
    elif not animation.busy:
        animation.switch(clip)


def call_out(world: World, entity: Entity, volume: float = 1.0, pitch: float = 1.0) -> None:
    creature = world.try_get(entity, Creature)
    if creature is not None and (kind := world.resource(Creatures).find(creature.name)) and kind.voice is not None:
        world.emit(CreatureCalled(kind.voice, feet_of(world, entity), volume, pitch))


def vanish(world: World, entity: Entity, *, falls: bool) -> None:
    """Starts its last second."""
    transform = world.get(entity, Transform)
    stand_still(world, entity)
    world.remove(entity, Parked)
    show_clip(world, entity, "idle")
    world.add(entity, Vanishing(world.resource(Time).elapsed, falls, Quat(transform.rotation), Vec3(transform.scale)))
    world.add(entity, Collider("none"))
