"""`ecsworld view`: shows one model."""

from dataclasses import replace
from pathlib import Path

from ecsworld.cli.play import run_play
from ecsworld.cli.screenshot import run_screenshot
from ecsworld.errors import BadValueError
from ecsworld.launch import Launch
from ecsworld.props.models.prepared import load_prepared
from ecsworld.viewer.plugin import viewer_plugin

_NOT_IN_THE_VIEWER = (
    *("block_ticks", "player", "particles", "sound", "interface", "menus", "history", "console", "palette"),
    *("live_reload", "editing", "plugin_care", "saving", "avatar", "doors", "homes", "signs", "build_tools"),
    "build_view",
)


def run_view(launch: Launch, model: Path, output: Path | None, frames: int | None) -> None:
    if model.suffix.casefold() == ".toml":
        raise BadValueError(f"{model} is a scene, and view takes a model. Try: ecsworld play {model}")
    viewer = viewer_plugin(load_prepared(model))
    launch = replace(launch, terrain="void", radius=8, plugins=[viewer], without=_NOT_IN_THE_VIEWER)
    if output is None:
        run_play(launch, frames)
    else:
        run_screenshot(replace(launch, quality=launch.quality or "high"), output, None, None)
