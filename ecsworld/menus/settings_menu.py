"""The settings menu: a row for each field of `Settings`."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ecsworld.blocks.textures import list_texture_packs
from ecsworld.controls.settings_file.document import SETTING_NAMES
from ecsworld.controls.settings_file.preferences import Preferences
from ecsworld.core.screen import Screen
from ecsworld.core.settings import MAX_HORIZON, MAX_UI_SCALE, QUALITIES, Settings
from ecsworld.ecs.world import World
from ecsworld.screens.dialog import ConfirmDialog, Dialog
from ecsworld.ui.canvas import pixels_per_unit
from ecsworld.widgets import Button, Checkbox, Choice, Slider, Widget

_RADII = (*range(2, 17), *range(18, 33, 2), 40, 48, 56, 64)
_HORIZONS = (0, 512, 1024, 2048, 3072, 4096, 6144, 8192, 12288, MAX_HORIZON)
_DEFAULT_SENSITIVITY = Settings().sensitivity
_SENSITIVITIES = [round(_DEFAULT_SENSITIVITY * n / 100, 4) for n in (*range(10, 200, 10), *range(200, 401, 25))]
_QUALITY_TITLES = {quality: quality.title() for quality in QUALITIES}
_FRAME_CAPS = (0, 30, 60, 75, 90, 120, 144, 165, 240)
_SHARES = [n / 20 for n in range(21)]
_PERCENT = "{:.0%}".format


class SettingsMenu(Dialog):
    def __init__(self, world: World) -> None:
        settings, self._preferences = world.resource(Settings), world.resource(Preferences)
        packs = {"": "Built-in"} | {name: name for name in (*list_texture_packs(), settings.texture_pack) if name}
        caps = {cap: f"{cap} a second" if cap else "None" for cap in sorted({*_FRAME_CAPS, settings.frame_cap})}
        rows = [
            _slider("Distance", "radius", "How far you see blocks. A chunk is 16 blocks.", _RADII, _chunks),
            _slider("Horizon", "horizon", "How far you see land, in less detail. A block is 1 m.", _HORIZONS, _metres),
            _choice("Quality", "quality", "Auto steps down while frames are slow.", _QUALITY_TITLES),
            _slider("Field of view", "field_of_view", "From top to bottom.", range(30, 115, 5), "{:g}°".format),
            _slider("Brightness", "brightness", "Lightens nights, caves and rooms.", _SHARES, _brightness),
            _choice("Texture pack", "texture_pack", "Packs are folders of PNGs in texture_packs.", packs),
            _choice("Interface scale", "ui_scale", "The size of menus, text and the HUD.", _scales),
            _slider("Sensitivity", "sensitivity", "How fast the mouse turns you.", _SENSITIVITIES, _sensitivity),
            _checkbox("Inverted look", "invert_look", "Push the mouse or stick away to look down."),
            _slider(
                "Stick speed", "stick_speed", "How fast a gamepad turns you.", range(60, 421, 20), "{:g}°/s".format
            ),
            _slider("Dead zone", "dead_zone", "Raise it if a stick drifts.", _SHARES[:11], _PERCENT),
            _slider("Volume", "volume", "Of every sound.", _SHARES, _PERCENT),
            _slider("Music", "music_volume", "How loud music is, beside other sounds.", _SHARES, _PERCENT),
            _checkbox("Vsync", "vsync", "Waits for the display, so the picture never tears."),
            _choice("Frame cap", "frame_cap", "Fewer frames use less power.", caps),
            _checkbox("Full screen", "full_screen", "Fills the display that the window is on."),
        ]
        super().__init__(world, "Settings", rows, [Button("Done"), Button("Reset all", self._ask_to_reset)], width=280)

    def error(self) -> str:
        return self._preferences.problem

    def _ask_to_reset(self, world: World) -> None:
        def reset() -> None:
            for name in SETTING_NAMES:
                self._preferences.choose(name, None)

        self.open(ConfirmDialog(world, "Reset settings?", "Every setting goes back to its default.", "Reset", reset))


def _bound(name: str) -> tuple[Callable[[World], Any], Callable[[World, Any], None]]:
    """A control's value and on_change."""
    return (
        lambda world: getattr(world.resource(Settings), name),
        lambda world, value: world.resource(Preferences).choose(name, value),
    )


def _slider(label: str, name: str, tooltip: str, stops: Iterable[float], title: Callable[[Any], str]) -> Widget:
    return Slider(label, *_bound(name), stops=stops, format=title, tooltip=tooltip)


def _choice(label: str, name: str, tooltip: str, titles: Mapping[Any, str] | Callable[[World], Any]) -> Widget:
    return Choice(label, titles, *_bound(name), tooltip=tooltip)


def _checkbox(label: str, name: str, tooltip: str) -> Widget:
    return Checkbox(label, *_bound(name), tooltip=tooltip)


def _scales(world: World) -> dict[int, str]:
    """Those that fit the window."""
    screen = world.resource(Screen)
    scales = {*range(pixels_per_unit(screen.width, screen.height, MAX_UI_SCALE) + 1), world.resource(Settings).ui_scale}
    return {scale: f"{scale}x" if scale else "Auto" for scale in sorted(scales)}


def _chunks(count: float) -> str:
    return f"{count} chunk{'s' * (count != 1)}"


def _metres(blocks: float) -> str:
    if blocks >= 1000:
        return f"{blocks / 1000:.1f} km"
    return f"{blocks} m" if blocks else "Off"


def _brightness(share: float) -> str:
    return f"+{share:.0%}" if share else "Normal"


def _sensitivity(degrees: float) -> str:
    return f"{degrees / _DEFAULT_SENSITIVITY:.0%}"
