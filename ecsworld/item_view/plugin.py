"""The `item_view` part."""

from ecsworld.core.app import App
from ecsworld.core.providing import provide_all
from ecsworld.drops.events import PickedUp
from ecsworld.ecs.schedule import Stage
from ecsworld.item_view.crack_pass import CrackPass
from ecsworld.item_view.item_pass import ItemPass
from ecsworld.item_view.meshes import ItemMeshes
from ecsworld.player.events import BlockStruck
from ecsworld.render.hooks import DrawHooks
from ecsworld.systems.item_view.drawing import draw_cracks, draw_items, item_hands
from ecsworld.systems.item_view.effects import PickupSound, knock
from ecsworld.systems.props.posing import posing
from ecsworld.systems.props.props import props

requires = ("ecsworld.drops", "ecsworld.rendering")


def setup(app: App) -> None:
    provide_all(app, ItemMeshes, ItemPass, CrackPass)
    app.on(BlockStruck, knock)
    app.on(PickedUp, PickupSound())
    app.add_system(item_hands, Stage.TRANSFORM, after=props, before=posing)
    hooks = app.resource(DrawHooks)
    hooks.add(hooks.solid, lambda: draw_items(app.world))
    hooks.add(hooks.blended, lambda: draw_cracks(app.world))
