"""The `console` part, and the list of built-in commands."""

from ecsworld.console import (
    block_commands,
    clipboard_commands,
    file_commands,
    general_commands,
    give_command,
    locate_command,
    noclip_command,
    selection_commands,
    shape_commands,
    spawn_command,
    weather_command,
)
from ecsworld.console.commands import Commands
from ecsworld.console.screen import ConsoleScreen
from ecsworld.console.table import CommandTable
from ecsworld.console.transcript import Transcript
from ecsworld.controls.modals import Modals
from ecsworld.core.app import App
from ecsworld.core.input import Input
from ecsworld.core.providing import provide_all

requires = ("ecsworld.core", "ecsworld.screens")

# A command is added only if the part that it needs is there.
COMMANDS = {
    "ecsworld.core": (general_commands.time,),
    "ecsworld.voxels": (block_commands.fill, block_commands.setblock, block_commands.seed, locate_command.locate),
    "ecsworld.player": (general_commands.tp, give_command.give, noclip_command.noclip),
    "ecsworld.weather": (weather_command.weather,),
    "ecsworld.creatures": (spawn_command.spawn,),
    "ecsworld.homes": (general_commands.home, general_commands.sethome),
    "ecsworld.history": (block_commands.undo, block_commands.redo),
    "ecsworld.build_tools": (
        *(*selection_commands.COMMANDS, *shape_commands.COMMANDS),
        *(*clipboard_commands.COMMANDS, *file_commands.COMMANDS),
    ),
}


def setup(app: App) -> None:
    provide_all(app, CommandTable, Commands, Transcript)
    app.resource(Input).add_action("console", "slash", "enter", "pad_back")
    app.resource(Modals).open_on("console", lambda: ConsoleScreen(app.world))
    commands = app.resource(Commands)
    commands.add(general_commands.show_help, "help")
    for part, functions in COMMANDS.items():
        for function in functions if part in app.plugins else ():
            commands.add(function)
