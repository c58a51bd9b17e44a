"""Advances the time and the crossfade of each Animation."""

from ecsworld.components import Animation
from ecsworld.ecs.world import World
from ecsworld.maths import WORLD_LIMIT
from ecsworld.props.builder import PropBuilder

_DEFAULT = Animation("")
_set_unchecked_time = vars(Animation)["time"].__set__
"""An assignment would repeat the system's own check, and that is most of the cost of a crowd."""


def animation(world: World, dt: float) -> None:
    for entity, placement in world.resource(PropBuilder).nodes.posed.items():
        playing = world.try_get(entity, Animation)
        if playing is not None and playing.clip == placement.clip:
            if not playing.begun and dt and (playing.speed >= 0 or playing.time > 0):
                playing.begun = True
            if abs(time := float(playing.time + playing.speed * dt)) <= WORLD_LIMIT:
                _set_unchecked_time(playing, time)
            placement.clock = playing.time
        if placement.fading:
            fade = (playing or _DEFAULT).fade
            placement.fading = max(placement.fading - dt / fade, 0.0) if fade > 0 else 0.0
