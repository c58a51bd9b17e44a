"""Makes a Body to fit a prop."""

from pyglm import glm

from ecsworld.components import Body, Prop, Transform
from ecsworld.components.bodies import LARGEST_BODY
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import linear_part
from ecsworld.props.measuring import model_of


def model_spans(world: World, entity: Entity, transform: Transform) -> list[tuple[float, float]] | None:
    """From where to where a prop reaches along its own x, y and z, as it is scaled. None until it is built."""
    prepared = model_of(world, entity)
    return None if prepared is None else list(map(prepared.span, linear_part(glm.dquat(), transform.scale)))


def body_for(world: World, entity: Entity, transform: Transform, *, slim: bool = False) -> Body | None:
    """A person's if it is no prop. None while its model is loading, since it then has no size and is not placed.

    With slim, a character's outstretched arms and weapons do not count, so that it fits the doors that it looks to.
    """
    if world.try_get(entity, Prop) is None:
        return Body()
    if (spans := model_spans(world, entity, transform)) is None:
        return None
    width, height, length = (max(high - low, 0.1) for low, high in spans)
    prepared = model_of(world, entity)
    is_upright = height > 0.8 * width > 0.7 * length
    if slim and is_upright and prepared is not None and (prepared.model.clips or len(prepared.rig.joints)):
        width = min(width, 0.4 * height)
    return Body(width=min(width, length, LARGEST_BODY), height=min(height, LARGEST_BODY))
