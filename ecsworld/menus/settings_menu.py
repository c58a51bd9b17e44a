"""The settings menu: a row for each field of `Settings`."""

from collections.abc import Callable, Hashable
from dataclasses import astuple
from functools import partial
from typing import Any

from ecsworld.blocks.textures import list_texture_packs
from ecsworld.controls.settings_file.document import SETTING_NAMES
from ecsworld.controls.settings_file.preferences import Preferences
from ecsworld.core.settings import QUALITIES, Settings
from ecsworld.ecs.world import World
from ecsworld.ui.dialog import ConfirmDialog, Dialog
from ecsworld.ui.widget import Widget
from ecsworld.ui.widgets import Button, Choice, Slider, Toggle

_RADII = (*range(2, 17), *range(18, 33, 2), 40, 48, 56, 64)
_DEFAULT_SENSITIVITY = Settings().sensitivity
_SENSITIVITIES = [round(_DEFAULT_SENSITIVITY * n / 100, 4) for n in (*range(10, 200, 10), *range(200, 401, 25))]
_QUALITY_TITLES = {quality: quality.title() for quality in QUALITIES}
_FRAME_CAPS = (0, 30, 60, 75, 90, 120, 144, 165, 240)


class SettingsMenu(Dialog):
    def __init__(self, world: World) -> None:
        settings = world.resource(Settings)
        self._settings, self._preferences = settings, world.resource(Preferences)
        packs = {"": "Built-in"} | {name: name for name in (*list_texture_packs(), settings.texture_pack) if name}
        caps = {cap: f"{cap} a second" if cap else "None" for cap in sorted({*_FRAME_CAPS, settings.frame_cap})}
        row = self._row
        rows = [
            row(Slider, "Distance", "radius", "How far you see. A chunk is 16 blocks.", _RADII, _chunks),
            row(Choice, "Quality", "quality", "Auto steps down while frames are slow.", _QUALITY_TITLES),
            row(Slider, "Field of view", "field_of_view", "From top to bottom.", range(30, 115, 5), "{:g}°".format),
            row(Choice, "Texture pack", "texture_pack", "Packs are folders of PNGs in texture_packs.", packs),
            row(Slider, "Sensitivity", "sensitivity", "How fast the mouse turns you.", _SENSITIVITIES, _sensitivity),
            row(Toggle, "Inverted look", "invert_look", "Push the mouse away to look down."),
            row(Slider, "Volume", "volume", "Of every sound.", [n / 20 for n in range(21)], "{:.0%}".format),
            row(Toggle, "Vsync", "vsync", "Waits for the display, so the picture never tears."),
            row(Choice, "Frame cap", "frame_cap", "Fewer frames use less power.", caps),
            row(Toggle, "Full screen", "full_screen", "Fills the display that the window is on."),
        ]
        ask = partial(ConfirmDialog, "Reset settings?", "Every setting goes back to its default.", "Reset", self._reset)
        buttons = [Button("Done", self.close), Button("Reset all", lambda: self.stack.open(ask()))]
        super().__init__("Settings", rows, buttons, width=300)

    def repaint_key(self) -> Hashable:
        return astuple(self._settings), self._preferences.problem

    def layout(self, width: int, height: int) -> None:
        self.error = self._preferences.problem
        super().layout(width, height)

    def _row(self, kind: Callable[..., Widget], label: str, name: str, tooltip: str, *details: Any) -> Widget:
        row = kind(label, partial(getattr, self._settings, name), partial(self._preferences.choose, name), *details)
        row.tooltip = tooltip
        return row

    def _reset(self) -> None:
        for name in SETTING_NAMES:
            self._preferences.choose(name, None)


def _chunks(count: float) -> str:
    return f"{count} chunk{'s' * (count != 1)}"


def _sensitivity(degrees: float) -> str:
    return f"{degrees / _DEFAULT_SENSITIVITY:.0%}"
