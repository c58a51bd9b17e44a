"""Plays the idle, walk or run clip of each NavAgent's model."""

from ecsworld.components import Animation, NavAgent, Wander
from ecsworld.components.creatures import Parked
from ecsworld.components.player import Avatar
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.props.gaits import Gaits, gaits_of, show_gait
from ecsworld.props.placement import Placement

FASTEST_WALK = 4.5
"""Blocks a second, as for a player."""
_PICK_THEIR_OWN = Wander, Avatar, Parked


def agent_clips(world: World, dt: float) -> None:
    if NavAgent not in world.resource(Store).holders:
        return
    for entity, (_, placement) in world.query(NavAgent, Placement, without=(Gaits, *_PICK_THEIR_OWN)):
        if placement.built:
            world.add(entity, gaits := gaits_of(placement.asset.prepared))
            if gaits.walk and world.try_get(entity, Animation) is None:
                world.add(entity, Animation())
    for _, (agent, gaits, animation) in world.query(NavAgent, Gaits, Animation, without=_PICK_THEIR_OWN):
        moving = agent.state == "moving" and agent.speed > 0
        clip = gaits.idle if not moving else gaits.run if agent.speed > FASTEST_WALK else gaits.walk
        if clip != animation.clip or animation.once:
            show_gait(animation, gaits, clip, moving)
