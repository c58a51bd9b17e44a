"""A survivor's blows, and what being hurt does to one."""

from pyglm import glm

from ecsworld import Damage, Hurt, Time, Vec3, World
from ecsworld.components import Aim, Body, Health, Intent, Transform
from ecsworld.survival.belongings import wear_held_tool
from ecsworld.survival.components import Exertion, Survivor
from ecsworld.survival.players import held_tool, is_survivor, play

FIST, REACH, SWING_SECONDS = 1.0, 3.5, 0.5
KNOCKBACK = Vec3(7, 4.5, 7)
GRACE_SECONDS = 5.0
"""After waking, in which nothing can strike a player."""


def strike(world: World, dt: float) -> None:
    now = world.resource(Time).elapsed
    for entity, (exertion, intent, aim) in world.query(Exertion, Intent, Aim):
        hit = aim.hit
        if not intent.dig or hit is None or hit.prop is None or now - exertion.struck_at < SWING_SECONDS:
            continue
        if hit.distance <= REACH and world.alive(entity) and world.try_get(hit.prop, Health) is not None:
            exertion.struck_at, tool = now, held_tool(world, entity)
            play(world, "hit", hit.point)
            wear_held_tool(world, entity)
            world.emit(Damage(hit.prop, FIST if tool is None else tool.damage, by=entity, cause="attack"))


def spare_the_newly_woken(world: World, damage: Damage) -> None:
    survivor = world.try_get(damage.entity, Survivor)
    if survivor and damage.by is not None and world.resource(Time).elapsed - survivor.woke_at < GRACE_SECONDS:
        damage.cancel()


def flinch(world: World, event: Hurt) -> None:
    if not is_survivor(world, event.entity):
        return
    feet, body = world.get(event.entity, Transform).position, world.try_get(event.entity, Body)
    play(world, "hurt", feet)
    world.get(event.entity, Exertion).hurt_at = world.resource(Time).elapsed
    attacker = None if event.by is None else world.try_get(event.by, Transform)
    if body is not None and attacker is not None and glm.length(away := (feet - attacker.position) * Vec3(1, 0, 1)) > 0:
        body.velocity = (glm.normalize(away) + Vec3(0, body.on_ground, 0)) * KNOCKBACK
