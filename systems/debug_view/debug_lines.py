"""Draws the debug view into the scene, so that pictures have it too."""

from ecsworld.core.hud import Hud
from ecsworld.core.view import View
from ecsworld.debug_view.body_lines import body_lines
from ecsworld.debug_view.collider_lines import ColliderLines
from ecsworld.debug_view.line_pass import LinePass
from ecsworld.debug_view.route_lines import route_lines
from ecsworld.debug_view.zone_lines import zone_lines
from ecsworld.ecs.world import World


def debug_lines(world: World, dt: float) -> None:
    if not world.resource(Hud).colliders:
        return
    view = world.resource(View)
    sources = world.resource(ColliderLines).lines, body_lines, route_lines, zone_lines
    if batches := [lines for source in sources for lines in source(world, view) if len(lines.segments)]:
        world.resource(LinePass).draw(batches)
