"""Draws the ghost, and the boxes of the selection, the ghost and the wand's aim."""

from ecsworld.build_view import box_pass
from ecsworld.build_view.box_pass import BoxPass, CellBox
from ecsworld.build_view.ghost_mesh import GhostMesher
from ecsworld.build_view.ghost_pass import GhostPass
from ecsworld.build_view.held_tool import HeldTool, Wand
from ecsworld.build_view.placement import GhostPlacement
from ecsworld.components.build_tools import BlockClipboard, BlockSelection
from ecsworld.core.hud import Hud
from ecsworld.core.view import View
from ecsworld.ecs.world import World
from ecsworld.player.local import local_component
from ecsworld.voxel.layout import WRAP

GHOST_RANGE = WRAP // 4
"""Blocks. A quad's place repeats, so a ghost that was left far behind would be drawn near the eye."""


def ghost_meshing(world: World, dt: float) -> None:
    shown = isinstance(world.resource(HeldTool).tool, GhostPlacement)
    clipboard = local_component(world, BlockClipboard) if shown else None
    world.resource(GhostMesher).follow(None if clipboard is None else clipboard.region)


def ghost_drawing(world: World, dt: float) -> None:
    ghost, mesh = world.resource(HeldTool).tool, world.resource(GhostMesher).mesh
    if not isinstance(ghost, GhostPlacement) or mesh is None or mesh.quads is None or not len(mesh.quads):
        return
    low, eye = ghost.low(mesh.size), world.resource(View).eye
    if world.resource(Hud).visible and max(abs(low[0] - eye.x), abs(low[2] - eye.z)) < GHOST_RANGE:
        world.resource(GhostPass).draw(mesh.quads, low)


def selection_drawing(world: World, dt: float) -> None:
    if world.resource(Hud).visible and (boxes := [*_selection_boxes(world), *_tool_boxes(world)]):
        world.resource(BoxPass).draw_boxes(boxes, world.resource(View).eye)


def _selection_boxes(world: World) -> list[CellBox]:
    if (selection := local_component(world, BlockSelection)) is None:
        return []
    first, second = selection.first, selection.second
    corners = (box_pass.FIRST_CORNER, first), (box_pass.SECOND_CORNER, second)
    whole = [] if first is None or second is None else [CellBox(box_pass.SELECTION, first, second)]
    return whole + [CellBox(style, cell, cell) for style, cell in corners if cell is not None]


def _tool_boxes(world: World) -> list[CellBox]:
    tool = world.resource(HeldTool).tool
    if isinstance(tool, Wand):
        return [] if tool.aimed is None else [CellBox(box_pass.AIMED, tool.aimed.position, tool.aimed.position)]
    if tool is None or (clipboard := local_component(world, BlockClipboard)) is None:
        return []
    size = clipboard.region.size
    x, y, z = low = tool.low(size)
    high = x + size[0] - 1, y + size[1] - 1, z + size[2] - 1
    return [CellBox(box_pass.PINNED_BOX if tool.pinned else box_pass.GHOST_BOX, low, high)]
