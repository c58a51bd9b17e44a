"""Blocks that act: flowing water and falling sand."""

from ecsworld.app import App
from ecsworld.errors import NotFoundError
from ecsworld.resources.block_ids import BlockIds
from ecsworld.resources.blocks import Blocks


def setup(app: App) -> None:
    try:  # BRIDGE
        app.resource(BlockIds)
    except NotFoundError:
        blocks = app.resource(Blocks)
        for part in (blocks._ids, blocks._pictures, blocks._behaviours):
            app.add_resource(part)
