"""The keys of the tool that is out, and the size of the selection or the ghost."""

import math

from ecsworld.build_view.bindings import GHOST, WAND_HELP, ghost_help
from ecsworld.build_view.ghost_mesh import GhostMesher
from ecsworld.build_view.held_tool import HeldTool, Wand
from ecsworld.build_view.placement import GhostPlacement
from ecsworld.components.build_tools import BlockClipboard, BlockSelection
from ecsworld.core.hud import Hud
from ecsworld.core.input import Devices, Input
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.history.history import block_count_text
from ecsworld.hud.help_card import ToolHelp, key_titles
from ecsworld.maths import Cell
from ecsworld.player.local import local_component, local_player
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.font import LINE_HEIGHT


def tool_hud(world: World, dt: float) -> None:
    tool, hud = world.resource(HeldTool).tool, world.resource(Hud)
    if isinstance(tool, Wand):
        world.resource(ToolHelp).rows = WAND_HELP
    elif tool is not None:
        world.resource(ToolHelp).rows = ghost_help(tool.pinned, tool.skip_air, world.resource(Devices).using_pad)
    if hud.shows("elements") and not (hud.debug or hud.editing) and (lines := status_lines(world)):
        canvas = world.resource(Canvas)
        canvas.layer("tool status", tuple(lines), lambda: _paint(canvas, lines))


def status_lines(world: World) -> list[str]:
    tool, clipboard = world.resource(HeldTool).tool, local_component(world, BlockClipboard)
    if isinstance(tool, GhostPlacement) and clipboard is not None:
        size, mesh = clipboard.region.size, world.resource(GhostMesher).mesh
        too_large = ["Too large: only its box is shown"] * (mesh is not None and mesh.quads is None)
        return [f"Ghost {_size_text(size)}", "At {}, {}, {}".format(*tool.low(size)), *too_large]
    selection = local_component(world, BlockSelection) or BlockSelection()
    if selection.first is None or selection.second is None:
        return ["Wand: click two corners"] if tool is not None else []
    x, y, z = (abs(a - b) + 1 for a, b in zip(selection.first, selection.second, strict=True))
    return [f"Selected {_size_text((x, y, z))}", block_count_text(math.prod((x, y, z)))]


def clipboard_filled(world: World, entity: Entity, _: BlockClipboard) -> None:
    """Leads the player to the ghost, unless that is out."""
    held = world.resource(HeldTool)
    if entity == local_player(world) and not isinstance(held.tool, GhostPlacement):
        key = key_titles(world.resource(Input), GHOST)
        held.say(f"{f'Press {key}' if key else 'Type /ghost'} to see the clipboard, and place it by eye.")


def _size_text(size: Cell) -> str:
    return " x ".join(f"{side:,}" for side in size)


def _paint(canvas: Canvas, lines: list[str]) -> None:
    for row, line in enumerate(lines):
        canvas.label(canvas.width - 6, 22 + row * (LINE_HEIGHT + 4), line, "text" if row else "accent", align=1)
