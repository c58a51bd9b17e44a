"""`ecsworld view`: shows one model or structure."""

import math
from dataclasses import replace
from pathlib import Path

from ecsworld.cli.play import run_play
from ecsworld.cli.progress import progress_bar
from ecsworld.cli.screenshot import run_screenshot
from ecsworld.errors import BadValueError, printable
from ecsworld.launch import Launch
from ecsworld.props.models.prepared import PreparedModel, load_prepared, prepare
from ecsworld.props.models.structures import structure_model
from ecsworld.sandbox import PARTS, requirements
from ecsworld.viewer.plugin import viewer_plugin
from ecsworld.viewer.subject import ViewerSubject
from ecsworld.voxel.region import Region, region_of
from ecsworld.voxel.structures.converting.loading import load_blocks
from ecsworld.voxel.structures.suffixes import is_structure

_MAX_DIAGONAL = 160
"""Blocks. A larger structure is shown as its mesh, which can be scaled to lie in range."""
_NOT_IN_THE_VIEWER = {
    *("block_ticks", "player", "particles", "sound", "interface", "menus", "console", "live_reload", "plugin_care"),
    *("saving", "doors", "map", "items", "creatures", "weather"),
}
"""Nor are the parts that require one of these."""


def run_view(launch: Launch, model: Path, output: Path | None, frames: int | None) -> None:
    if model.suffix.casefold() == ".toml":
        raise BadValueError(f"{model} is a scene, and view takes a model. Try: ecsworld play {model}")
    viewer = viewer_plugin(ViewerSubject(_load(model)))
    without = [part for part in PARTS if requirements(part) & _NOT_IN_THE_VIEWER]
    launch = replace(launch, terrain="void", radius=8, plugins=[viewer], without=without)
    if output is None:
        run_play(launch, frames)
    else:
        run_screenshot(replace(launch, quality=launch.quality or "high"), output, None, None)


def _load(path: Path) -> PreparedModel | Region:
    if not is_structure(path):
        return load_prepared(path)
    with progress_bar(printable(f"Reading {path.name}")) as progress:
        blocks = load_blocks(path, progress)
        if math.hypot(*blocks.cells.shape) <= _MAX_DIAGONAL:
            return region_of(blocks)
        return prepare(structure_model(blocks, path))
