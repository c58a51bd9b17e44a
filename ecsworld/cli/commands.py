"""The commands and their flags. The heavy imports wait until one runs, so that --help is quick."""

from pathlib import Path
from typing import Annotated

import typer

from ecsworld.cli.options import Debug, Plugins, Quality, Radius, Seed, Size, flag, parse_point, parse_size
from ecsworld.errors import BadValueError
from ecsworld.launch import Launch
from ecsworld.resources.daytime import parse_time

COMMANDS = ("play", "screenshot", "systems")

cli = typer.Typer(
    help="A voxel sandbox on an entity-component-system core. With no command, it plays.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@cli.command()
def play(
    seed: Seed = None,
    radius: Radius = None,
    quality: Quality = None,
    size: Size = "1280x720",
    plugin: Plugins = None,
    frames: Annotated[int | None, typer.Option(metavar="N", min=0, help="Stop after this many frames.")] = None,
    debug: Debug = False,
) -> None:
    """Walk, dig and build in an endless world."""
    from ecsworld.cli.play import run_play

    run_play(Launch(seed, radius, quality, parse_size(size), plugin or []), frames)


@cli.command()
def screenshot(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.png", help="The picture to write.")],
    position: Annotated[str | None, typer.Option(metavar="X,Y,Z", help="The eye. [default: the spawn]")] = None,
    look_at: Annotated[str | None, typer.Option(metavar="X,Y,Z", help="The middle of the picture.")] = None,
    time: Annotated[str | None, typer.Option(metavar="HH:MM", help="The time of day.")] = None,
    seed: Seed = None,
    radius: Radius = None,
    quality: Quality = None,
    size: Size = "1280x720",
    plugin: Plugins = None,
    debug: Debug = False,
) -> None:
    """Write a picture of the world. It needs no display."""
    from ecsworld.cli.screenshot import run_screenshot

    if output.suffix.casefold() != ".png":
        raise BadValueError(f"--output: The picture is a PNG, so its name must end in .png, not {output.name!r}.")
    with flag("--time"):
        hours = None if time is None else parse_time(time)
    launch = Launch(seed, radius, quality or "high", parse_size(size), plugin or [], hours)
    run_screenshot(launch, output, parse_point(position, "--position"), parse_point(look_at, "--look-at"))


@cli.command()
def systems(plugin: Plugins = None, debug: Debug = False) -> None:
    """List the systems in the order that they run, with stage and owning plugin."""
    from ecsworld.cli.systems import run_systems

    run_systems(Launch(plugins=plugin or []))
