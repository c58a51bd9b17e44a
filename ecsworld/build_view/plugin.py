"""The `build_view` part."""

from ecsworld.build_view import commands
from ecsworld.build_view.bindings import TOGGLE_KEYS, TOOL_KEYS
from ecsworld.build_view.box_pass import BoxPass
from ecsworld.build_view.ghost_mesh import GhostMesher
from ecsworld.build_view.ghost_pass import GhostPass
from ecsworld.build_view.held_tool import HeldTool
from ecsworld.components.build_tools import BlockClipboard
from ecsworld.console.commands import Commands
from ecsworld.core.app import App
from ecsworld.core.input import Input
from ecsworld.core.providing import provide_all
from ecsworld.ecs.schedule import Stage
from ecsworld.systems.build_view.drawing import ghost_drawing, ghost_meshing, selection_drawing
from ecsworld.systems.build_view.tool_hud import clipboard_filled, tool_hud
from ecsworld.systems.build_view.tool_keys import tool_aiming, tool_keys
from ecsworld.systems.hud.hud import hud
from ecsworld.systems.hud.outline import outline
from ecsworld.systems.player.look import look
from ecsworld.systems.render.present import post_processing

requires = ("ecsworld.build_tools", "ecsworld.interface")


def setup(app: App) -> None:
    provide_all(app, HeldTool, GhostMesher, GhostPass, BoxPass)
    actions = app.resource(Input)
    for action, keys in TOGGLE_KEYS.items():
        actions.add_spare_action(action, *keys)
    for action, keys in TOOL_KEYS.items():
        actions.add_action(action, *keys)
    if "ecsworld.console" in app.plugins:
        app.resource(Commands).add(commands.wand)
        app.resource(Commands).add(commands.ghost)
    app.on_add(BlockClipboard, clipboard_filled)
    app.add_system(tool_keys, Stage.INPUT, name="build_tool_keys", after=look, before="intent")
    app.add_system(tool_aiming, Stage.TRANSFORM, name="build_tool_aiming", after="view")
    app.add_system(ghost_meshing, Stage.UPLOAD)
    app.add_system(ghost_drawing, Stage.UI, after=outline, before=post_processing)
    app.add_system(selection_drawing, Stage.UI, after=ghost_drawing, before=post_processing)
    app.add_system(tool_hud, Stage.UI, name="build_tool_hud", after=post_processing, before=hud)
