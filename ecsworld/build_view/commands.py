"""The commands that take out the wand and the ghost. Their docstrings are their help."""

from ecsworld.build_view.held_tool import HeldTool, Wand
from ecsworld.build_view.placement import GhostPlacement
from ecsworld.ecs.world import World
from ecsworld.player.builder import require_builder


def wand(world: World) -> str:
    """Takes out the wand, which selects a box by its corners, or puts it away."""
    require_builder(world)
    held = world.resource(HeldTool)
    if isinstance(held.tool, Wand):
        held.put_away()
        return "Put the wand away."
    held.take_wand()
    return "The wand is out. Click two corners."


def ghost(world: World) -> str:
    """Shows the clipboard as a ghost, which you place by eye, or puts it away."""
    require_builder(world)
    held = world.resource(HeldTool)
    if isinstance(held.tool, GhostPlacement):
        held.put_away()
        return "Put the ghost away."
    held.take_ghost()
    return "Aim the ghost, and click to paste it."
