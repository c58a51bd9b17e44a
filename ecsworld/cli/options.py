"""The flags that commands share."""

from pathlib import Path
from typing import Annotated

import typer

Scene = Annotated[Path | None, typer.Argument(metavar="[SCENE]", help="A scene file.", show_default=False)]
Model = Annotated[Path, typer.Argument(metavar="MODEL", help="A .glb or .gltf file.")]
Frames = Annotated[int | None, typer.Option(metavar="N", min=0, help="Stop after this many frames.")]
Seed = Annotated[str | None, typer.Option(metavar="N", help="A number or any text. It beats the scene's.")]
Radius = Annotated[int | None, typer.Option(metavar="CHUNKS", help="How far to see, from 1 to 64. [default: 12]")]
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
