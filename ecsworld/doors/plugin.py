"""The `doors` part: blocks and props that open and close."""

from ecsworld.blocks.behaviours import BlockBehaviours
from ecsworld.blocks.events import BlockUsed
from ecsworld.components.doors import Door
from ecsworld.core.app import App
from ecsworld.core.change_tracking import track_changes
from ecsworld.doors.leaf import MovingDoors
from ecsworld.ecs.schedule import Stage
from ecsworld.player.events import PropUsed
from ecsworld.props.events import PropsBuilt
from ecsworld.systems.doors.block_doors import OPENING_SHAPES, door_used, toggle
from ecsworld.systems.doors.swinging import model_built, swinging, use_prop_door
from ecsworld.systems.props.posing import posing
from ecsworld.systems.props.props import props

requires = ("ecsworld.voxels", "ecsworld.collision")


def setup(app: App) -> None:
    for shape in OPENING_SHAPES:
        app.resource(BlockBehaviours).add_for_shape(shape, "on_use", toggle)
    app.on(BlockUsed, door_used)

    app.add_resource(MovingDoors())
    app.add_component(Door)
    track_changes(app, Door, lambda world: world.resource(MovingDoors).entities)
    app.on(PropUsed, use_prop_door)
    app.on(PropsBuilt, model_built)
    app.add_system(swinging, Stage.TRANSFORM, name="door_swinging", after=props, before=posing)
