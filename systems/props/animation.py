"""Advances the time and the crossfade of each Animation, and reports the clips that end."""

from itertools import filterfalse

from ecsworld.components import Animation
from ecsworld.components.creatures import Parked
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.maths import WORLD_LIMIT
from ecsworld.props.builder import PropBuilder
from ecsworld.props.events import AnimationFinished, PropsBuilt
from ecsworld.props.gaits import Gaits
from ecsworld.props.models.posing import CLIP
from ecsworld.props.placement import Placement

_DEFAULT = Animation()
_set_unchecked_time = vars(Animation)["time"].__set__
"""An assignment would repeat the system's own check, and that is most of the cost of a crowd."""


def animation(world: World, dt: float) -> None:
    ended, posed = [], world.resource(PropBuilder).nodes.posed
    components, parked = world.resource(Store).components, world.resource(Store).holders.get(Parked)
    for entity in filterfalse(parked.__contains__, posed) if parked else posed:
        placement, playing = posed[entity], components[entity].get(Animation)
        if playing is not None and (clip := playing.clip) == placement.clip and not playing.restarts:
            if not playing.begun and dt and (playing.speed >= 0 or playing.time > 0):
                playing.begun = True
            before = playing.time
            if abs(time := float(before + playing.speed * dt)) <= WORLD_LIMIT:
                _set_unchecked_time(playing, time)
            if (playing.once or not playing.loop) and _ends(placement, playing, before):
                ended.append(AnimationFinished(entity, clip))
            placement.clock = playing.time
        if placement.fading:
            fade = (playing or _DEFAULT).fade
            placement.fading = max(placement.fading - dt / fade, 0.0) if fade > 0 else 0.0
    for event in ended:
        if world.alive(event.prop):  # A handler may have despawned it.
            world.emit(event)


def _ends(placement: Placement, playing: Animation, before: float) -> bool:
    """Whether it has only now reached its end. A clip that the model lacks ends at once, so that no game waits."""
    clip = placement.playback[CLIP]
    if not playing.speed or (clip >= 0 and not playing.begun):
        return False
    length = placement.asset.prepared.model.clips[clip].duration if clip >= 0 else 0.0
    was_there, is_there = (time >= length if playing.speed > 0 else time <= 0 for time in (before, playing.time))
    reported, playing.finished = playing.finished and was_there, is_there
    if not is_there or reported:
        return False
    if playing.once and (then := playing.then) is not None:
        playing.switch(then)
        playing.then = then
    return True


def forget_gaits(world: World, event: PropsBuilt) -> None:
    """A new model may have other names for them."""
    for prop in world.resource(Store).having(Gaits, event.props):
        gaits, playing = world.remove(prop, Gaits), world.try_get(prop, Animation)
        if gaits is not None and playing is not None and not playing.once and gaits.includes(playing.clip):
            playing.clip = ""
