"""The `signs` part."""

from ecsworld.blocks.behaviours import BlockBehaviours
from ecsworld.blocks.events import BlockPlaced, BlockUsed
from ecsworld.components import AtBlock
from ecsworld.components.signs import Sign
from ecsworld.core.app import App
from ecsworld.core.change_tracking import on_swap, track_changes
from ecsworld.core.providing import provide_all
from ecsworld.ecs.schedule import Stage
from ecsworld.render.hooks import DrawHooks
from ecsworld.signs.boards import SignBoards
from ecsworld.signs.index import SignIndex
from ecsworld.signs.sign_pass import SignPass
from ecsworld.systems.block_ticks.block_entities import block_entities
from ecsworld.systems.signs.drawing import draw_signs, sign_indexing, sign_moved, sign_queue
from ecsworld.systems.signs.editing import sign_placed, sign_used

requires = ("ecsworld.block_ticks", "ecsworld.screens", "ecsworld.rendering")


def setup(app: App) -> None:
    provide_all(app, SignIndex, SignBoards, SignPass)
    track_changes(app, Sign, lambda world: world.resource(SignIndex).changed)
    on_swap(app, AtBlock, sign_moved)
    # This makes a sign usable. The event, unlike the behaviour, says which player used it.
    app.resource(BlockBehaviours).add_for_shape("sign", "on_use", lambda world, cell: None)
    app.on(BlockUsed, sign_used)
    app.on(BlockPlaced, sign_placed)
    app.add_system(sign_indexing, Stage.TRANSFORM, after=block_entities)
    app.add_system(sign_queue, Stage.RENDER_QUEUE)
    hooks = app.resource(DrawHooks)
    hooks.add(hooks.solid, lambda: draw_signs(app.world))
