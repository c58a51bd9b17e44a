"""The console and its commands."""

from ecsworld.console import building, general
from ecsworld.console.commands import Commands
from ecsworld.console.screen import ConsoleScreen
from ecsworld.console.table import CommandTable
from ecsworld.console.transcript import Transcript
from ecsworld.controls.modals import Modals
from ecsworld.core.app import App
from ecsworld.core.input import Input
from ecsworld.core.providing import provide_all

requires = ("ecsworld.core", "ecsworld.controls")

# Each is there only with the part that it is about.
COMMANDS = {
    "ecsworld.core": (general.time,),
    "ecsworld.voxels": (building.fill, building.seed),
    "ecsworld.player": (general.tp, building.give),
    "ecsworld.history": (building.undo, building.redo),
}


def setup(app: App) -> None:
    provide_all(app, CommandTable, Commands, Transcript)
    app.resource(Input).add_action("console", "slash", "enter")
    app.resource(Modals).open_on("console", lambda: ConsoleScreen(app.world))
    commands = app.resource(Commands)
    commands.add(general.show_help, "help")
    for part, functions in COMMANDS.items():
        for function in functions if part in app.plugins else ():
            commands.add(function)
