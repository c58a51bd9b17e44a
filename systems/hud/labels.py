"""Draws the Labels, behind whatever stands in front of them."""

from ecsworld.components import Label
from ecsworld.core.hud import Hud
from ecsworld.core.view import View
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.hud.labels import Labels
from ecsworld.render.targets import Targets
from ecsworld.ui.canvas import Canvas


def labels(world: World, dt: float) -> None:
    table = world.resource(Labels)
    if not (world.query(Label) and world.resource(Hud).shows("labels")):
        return
    canvas, targets = world.resource(Canvas), world.resource(Targets)
    quads = table.quads(canvas, world.resource(View), (targets.output.width, targets.output.height))
    if len(quads):
        targets.bind_output_with_depth()
        canvas.draw_in_depth(quads)


def labels_moved(world: World, entities: list[Entity]) -> None:
    """Their Transform, Body or model has come or gone."""
    if world.resource(Store).having(Label, entities):
        world.resource(Labels).rebuild = True


def label_removed(world: World, entity: Entity, _: Label) -> None:
    """Otherwise a game that draws nothing would list every label that it ever had."""
    table = world.resource(Labels)
    table.changed.pop(entity, None)
    table.rebuild = True
