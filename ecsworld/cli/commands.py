"""The commands and their flags. Heavy imports are inside each command, so that --help is quick."""

from pathlib import Path
from typing import Annotated

import typer

COMMANDS = ("play", "screenshot", "view", "inspect", "convert", "check", "systems", "worlds", "new", "export")

_STRUCTURE = "a .vox, .schem, .schematic, .litematic, .nbt or .mts structure"

# The arguments and flags that commands share.
Scene = Annotated[Path | None, typer.Argument(metavar="[SCENE]", help="A scene file.", show_default=False)]
Model = Annotated[Path, typer.Argument(metavar="FILE", help=f"A .glb or .gltf model, or {_STRUCTURE}.")]
Frames = Annotated[int | None, typer.Option(metavar="N", min=0, help="Stop after this many frames.")]
Seed = Annotated[str | None, typer.Option(metavar="N", help="A number or any text. It beats the scene's.")]
Radius = Annotated[int | None, typer.Option(metavar="CHUNKS", help="How far to see, from 1 to 64. [default: 12]")]
Horizon = Annotated[
    int | None,
    typer.Option(metavar="BLOCKS", help="How far to draw land beyond the radius. 0 is off. [default: 16384]"),
]
Quality = Annotated[str | None, typer.Option(metavar="LEVEL", help="auto, low, medium or high.")]
Size = Annotated[str, typer.Option(metavar="WxH", help="In pixels.")]
Plugins = Annotated[
    list[Path] | None,
    typer.Option("--plugin", metavar="PATH", help="A plugin file, a package or a folder of them. Repeatable."),
]
WorldName = Annotated[
    str | None,
    typer.Option(
        "--world", metavar="NAME|PATH", help="A saved world: its name, or else a path with a / or ending in .world."
    ),
]
Debug = Annotated[bool, typer.Option("--debug", help="Show a traceback with an error.")]

cli = typer.Typer(
    help="A voxel sandbox on an entity-component-system core. With no command, it plays.",
    epilog="ecsworld --version prints the version.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@cli.command()
def play(
    scene: Scene = None,
    seed: Seed = None,
    mode: Annotated[
        str | None, typer.Option("--mode", metavar="MODE", help="creative or survival. The world keeps it.")
    ] = None,
    radius: Radius = None,
    horizon: Horizon = None,
    quality: Quality = None,
    size: Size = "1280x720",
    world: WorldName = None,
    plugin: Plugins = None,
    frames: Frames = None,
    debug: Debug = False,
) -> None:
    """Walk, dig and build in an endless world. With no SCENE, it opens the last world, or at first the demo.

    The world is saved beside the scene, unless --world names another.
    """
    from ecsworld.cli.parsing import parse_size, parse_world, warn_if_misspelt
    from ecsworld.cli.play import run_play
    from ecsworld.cli.session import with_last_world
    from ecsworld.launch import Launch
    from ecsworld.saves.catalogue import default_world

    resume = world is None and scene is None
    save, scene = parse_world(world, scene)
    warn_if_misspelt(world, save)
    if save is None and scene is not None:
        save = default_world(scene)
    launch = Launch(
        seed,
        radius,
        quality,
        parse_size(size),
        plugin or [],
        scene=scene,
        personal=True,
        world=save,
        horizon=horizon,
        mode=mode,
    )
    run_play(with_last_world(launch) if resume else launch, frames)


@cli.command()
def screenshot(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.png", help="The picture to write.")],
    scene: Scene = None,
    position: Annotated[
        str | None, typer.Option(metavar="X,Y,Z", help="The eye, or X,Z to stand on the ground. [default: the spawn]")
    ] = None,
    look_at: Annotated[
        str | None, typer.Option(metavar="X,Y,Z", help="The middle of the picture. X,Z or a prop's name will do.")
    ] = None,
    time: Annotated[str | None, typer.Option(metavar="HH:MM", help="The time of day.")] = None,
    seed: Seed = None,
    radius: Radius = None,
    horizon: Horizon = None,
    quality: Quality = None,
    size: Size = "1280x720",
    world: WorldName = None,
    plugin: Plugins = None,
    debug: Debug = False,
) -> None:
    """Write a picture of a scene, or of the demo. It needs no display, and never changes a save."""
    from ecsworld.cli.parsing import check_png, naming_flag, parse_position, parse_size, parse_target, parse_world
    from ecsworld.cli.screenshot import run_screenshot
    from ecsworld.core.daytime import parse_time
    from ecsworld.launch import Launch

    check_png(output)
    with naming_flag("--time"):
        hours = None if time is None else parse_time(time)
    save, scene = parse_world(world, scene)
    launch = Launch(
        seed,
        radius,
        quality or "high",
        parse_size(size),
        plugin or [],
        hours,
        scene=scene,
        personal=True,
        world=save,
        read_only=True,
        horizon=horizon,
    )
    run_screenshot(launch, output, parse_position(position, "--position"), parse_target(look_at, "--look-at"))


@cli.command()
def view(
    model: Model,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE.png", help="Write a picture, and open no window.")
    ] = None,
    quality: Quality = None,
    size: Size = "1280x720",
    frames: Frames = None,
    debug: Debug = False,
) -> None:
    """Look at one model or structure, framed and lit."""
    from ecsworld.cli.parsing import check_png, parse_model, parse_size
    from ecsworld.cli.view import run_view
    from ecsworld.launch import Launch

    if output is not None:
        check_png(output)
    run_view(Launch(quality=quality, size=parse_size(size)), parse_model(model), output, frames)


@cli.command()
def inspect(
    model: Model,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    debug: Debug = False,
) -> None:
    """Say what is in a model or a structure, and what of it is not supported."""
    from ecsworld.cli.inspect import run_inspect

    run_inspect(model, as_json)


@cli.command()
def convert(
    source: Annotated[str, typer.Argument(metavar="IN", help=f"A saved world's name or path, or {_STRUCTURE}.")],
    output: Annotated[Path, typer.Argument(metavar="OUT", help="The .schem, .vox or .glb file to write.")],
    first: Annotated[str | None, typer.Option("--from", metavar="X,Y,Z", help="A corner of the world's box.")] = None,
    second: Annotated[str | None, typer.Option("--to", metavar="X,Y,Z", help="The opposite corner.")] = None,
    plugin: Plugins = None,
    debug: Debug = False,
) -> None:
    """Write a structure, or a box of a saved world, as .schem, .vox or .glb. It never changes IN."""
    from ecsworld.cli.convert import run_convert

    run_convert(source, output, first, second, plugin or [])


@cli.command()
def check(
    scene: Annotated[Path, typer.Argument(metavar="SCENE", help="A scene file.")],
    plugin: Plugins = None,
    debug: Debug = False,
) -> None:
    """List every problem in a scene and its models. It opens no window."""
    from ecsworld.cli.check import run_check
    from ecsworld.launch import Launch

    run_check(Launch(plugins=plugin or [], personal=True), scene)


@cli.command()
def systems(plugin: Plugins = None, debug: Debug = False) -> None:
    """List the systems in the order that they run, with stage and owning plugin."""
    from ecsworld.cli.systems import run_systems
    from ecsworld.launch import Launch

    run_systems(Launch(plugins=plugin or [], personal=True))


@cli.command()
def worlds(debug: Debug = False) -> None:
    """List the saved worlds in your data folder."""
    from ecsworld.cli.worlds import run_worlds

    run_worlds()


@cli.command()
def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")], debug: Debug = False
) -> None:
    """Start a project: a scene, a model, a plugin and its test."""
    from ecsworld.cli.new import run_new

    run_new(folder)


@cli.command()
def export(
    scene: Annotated[Path, typer.Argument(metavar="SCENE", help="A scene file.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to make. Its name is the game's.")
    ],
    plugin: Plugins = None,
    include: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="A file or a folder that the game needs, and was not found. Repeatable."),
    ] = None,
    debug: Debug = False,
) -> None:
    """Make a folder that runs the game on this system, with no Python. It needs the export extra."""
    from ecsworld.cli.export import run_export

    run_export(scene, output, plugin or [], include or [])
