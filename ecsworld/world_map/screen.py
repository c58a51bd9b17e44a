"""The map's screen: what the pointer, the keys and a gamepad do on it."""

import math
from collections.abc import Collection

from ecsworld.components import Player
from ecsworld.controls.analog import AnalogKeys
from ecsworld.controls.modals import Modals
from ecsworld.core.hud import EVERYTHING
from ecsworld.core.input import Devices, Input, Pointer
from ecsworld.core.keys import ANALOG_KEYS, is_pad_key
from ecsworld.core.screen import Screen
from ecsworld.core.view import View
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.horizon.tiles import Tiles
from ecsworld.hud.help_card import key_titles
from ecsworld.maths import Vec3
from ecsworld.player.following import current_matrix
from ecsworld.player.local import local_player
from ecsworld.screens.dialog import MessageDialog
from ecsworld.screens.page import Page, unit_of
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.line_editor import KeyPress
from ecsworld.voxel.horizon.tile import TileKey, TileSurface
from ecsworld.widgets import Column
from ecsworld.widgets.tree import WHEEL_KEYS
from ecsworld.world_map import overlay
from ecsworld.world_map.bindings import EAST, FIND_ME, GO, NORTH, OPEN, PANS, SOUTH, WEST, ZOOM_IN, ZOOM_OUT
from ecsworld.world_map.markers import MapPin, map_pins
from ecsworld.world_map.travel import ground_at, travel, traveller
from ecsworld.world_map.view import MapViewport

NO_MAP = "There is no map of this world: its terrain does not give a surface."
WHEEL_ZOOM = math.sqrt(2)
DOUBLINGS_PER_SECOND = 2.2
SCREENS_PER_SECOND = 0.9
"""Of the window's shorter side."""
_DRAG_FROM, _MARKER_REACH, _PIN_INSET = 3, 6, 10
"""In units."""
_FIRST_STEP, _LONGEST_STEP = 1 / 60, 0.1
_POINTER_KEYS = ("mouse_left", "mouse_right", "mouse_middle", "mouse_back", "mouse_forward")


class MapScreen(Page):
    """It fills the window and pauses the game. The land is drawn under it by the system map_drawing."""

    hides: Collection[str] = (*EVERYTHING, "world")
    pauses = True
    anchor = "bottom"  # So that messages go to the top.

    def __init__(self, world: World) -> None:
        super().__init__(world, Column(), panel=False)
        self.view, self._actions = world.resource(MapViewport), world.resource(Input)
        self.held: set[str] = set()
        """The keys that are down. No action is held while a screen is open, so the system map_keys keeps these."""
        self.wanted: list[TileKey] = []
        self.wanted_for: object = None
        self.painted: dict[TileKey, tuple[TileSurface, ...]] = {}
        """What each picture was painted from."""
        self.painted_for: dict[TileKey, TileSurface] | None = None
        """The surfaces that were built when painting last ran."""
        self._tapped: set[str] = set()
        self._moving = self._dragging = False
        self._grip: Pointer | None = None
        self._aims_at_middle = world.resource(Devices).using_pad
        self._problem = ""
        self._shown: object = None
        self._markers = list(map_pins(world))
        self._fit()
        self._find_me()

    # Called by Modals and the systems

    def update(self) -> bool:
        self._fit()
        view = self.view
        before, self._shown = self._shown, (view.x, view.z, view.span, self._me(), self.texts())
        return super().update() or self._shown != before

    def texts(self) -> list[str]:
        hints = [self._problem] if self._problem else [f"{keys} {does}" for keys, does in self._hints()]
        return [self._place_text(), overlay.scale_bar(self.view.scale / unit_of(self.world))[1], *hints]

    def handle_pointer(self, x: float, y: float) -> bool:
        self._aims_at_middle, self._problem = False, ""
        if self._grip is not None:
            self._dragging |= math.dist(self._grip, (x, y)) > _DRAG_FROM * unit_of(self.world)
            if self._dragging:
                self.view.pan(self._grip.x - x, self._grip.y - y)
                self._grip = Pointer(x, y)
        return True

    def handle_press(self, key: str, ctrl: bool, shift: bool) -> bool:
        self._problem, keys = "", self._actions.keys
        if key in _POINTER_KEYS or key in WHEEL_KEYS or is_pad_key(key):
            self._aims_at_middle = is_pad_key(key)
        if key == "mouse_left":
            self._grip, self._dragging = self._actions.pointer, False
        elif key in ("escape", "pad_b", *keys(OPEN)):
            self.close()
        elif key in keys(GO):
            self._go()
        elif key in keys(FIND_ME):
            self._find_me()
        elif key in WHEEL_KEYS and (way := (key in keys(ZOOM_IN)) - (key in keys(ZOOM_OUT))):
            self.view.zoom(WHEEL_ZOOM**way, *self._target())
        else:
            self._tapped.add(key)
        return False

    def end_drag(self) -> None:
        # It also comes with the button still down, when the screen closes or the window is left.
        clicked = self._grip is not None and not self._dragging and "mouse_left" not in self.held
        self._grip = None
        if clicked and self.modals.top is self and "mouse_left" in self._actions.keys(GO):
            self._go()

    def close(self) -> None:
        self._grip = None
        super().close()

    def on_close(self) -> None:
        self.world.resource(Tiles).want(MapScreen, ())
        super().on_close()

    def steer(self, dt: float) -> bool:
        """Pans and zooms by the keys, sticks and triggers. Returns whether any is held."""
        right, down, closer = self._axis(WEST, EAST), self._axis(NORTH, SOUTH), self._axis(ZOOM_OUT, ZOOM_IN)
        self._tapped.clear()
        # A paused window may have rested for most of the first step.
        dt, self._moving = min(dt, _LONGEST_STEP if self._moving else _FIRST_STEP), bool(right or down or closer)
        if right or down:
            pixels = SCREENS_PER_SECOND * min(self.view.width, self.view.height) * dt / max(math.hypot(right, down), 1)
            self.view.pan(right * pixels, down * pixels)
            self._aims_at_middle = True
        if closer:
            self.view.zoom(2 ** (closer * DOUBLINGS_PER_SECOND * dt), self.view.width / 2, self.view.height / 2)
        return self._moving

    def paint(self, canvas: Canvas) -> None:
        unit, (feet, yaw) = canvas.unit, self._me()
        for marker in self._markers:
            (x, y), _ = self._pinned(marker.position)
            overlay.paint_marker(canvas, x / unit, y / unit, marker)
        (x, y), _ = self._pinned(feet)
        if yaw is not None:
            overlay.paint_arrow(canvas, x / unit, y / unit, yaw)
        if self._aims_at_middle:
            overlay.paint_crosshair(canvas)
        overlay.paint_legend(canvas, self.view.scale / unit, self._place_text())
        overlay.paint_hints(canvas, self._hints(), self._problem)

    # What is where

    def _fit(self) -> None:
        screen = self.world.resource(Screen)
        self.view.width, self.view.height = screen.width, screen.height

    def _me(self) -> tuple[Vec3, float | None]:
        """The player's place and yaw. With no player, the camera's place."""
        if (entity := local_player(self.world)) is None:
            return Vec3(self.world.resource(View).eye), None
        return Vec3(current_matrix(self.world, entity)[3]), self.world.get(entity, Player).yaw

    def _pinned(self, place: Vec3) -> tuple[tuple[float, float], bool]:
        """Its pixel, and whether it is out of view. If so, the pixel is at the edge, on the line to it."""
        view, unit = self.view, unit_of(self.world)
        (x, y), inset = view.pixel_of(place.x, place.z), _PIN_INSET * unit
        right, down = x - view.width / 2, y - view.height / 2
        below = overlay.LEGEND_HEIGHT * unit * (down > 0)
        rooms = max(view.width / 2 - inset, 1), max(view.height / 2 - inset - below, 1)
        if 0 <= x < view.width and 0 <= y < view.height - overlay.BAR_HEIGHT * unit:
            return (x, y), False
        share = 1 / max(abs(right) / rooms[0], abs(down) / rooms[1], 1)
        return (view.width / 2 + right * share, view.height / 2 + down * share), True

    def _target(self) -> Pointer:
        return Pointer(self.view.width / 2, self.view.height / 2) if self._aims_at_middle else self._actions.pointer

    def _target_block(self) -> tuple[int, int]:
        x, z = self.view.place_at(*self._target())
        return math.floor(x), math.floor(z)

    def _target_marker(self) -> MapPin | None:
        reach = _MARKER_REACH * unit_of(self.world)
        for marker in reversed(self._markers):
            pixel, _ = self._pinned(marker.position)
            if math.dist(pixel, self._target()) <= reach:
                return marker
        return None

    def _place_text(self) -> str:
        if (marker := self._target_marker()) is None:
            return "x {}, z {}".format(*self._target_block())
        return f"{marker.name}: x {math.floor(marker.position.x)}, z {math.floor(marker.position.z)}"

    def _hints(self) -> list[tuple[str, str]]:
        """The least needed first."""
        pad = self.world.resource(Devices).using_pad

        def titles(*names: str) -> str:
            return key_titles(self._actions, *names, pad=pad).replace("Wheel up Wheel down", "Wheel")

        hints = [
            (titles(*PANS) if pad else "Drag", "Pan"),
            (titles(ZOOM_IN, ZOOM_OUT), "Zoom"),
            (titles(FIND_ME), "Find me"),
            (titles(GO) if traveller(self.world) is not None else "", "Go there"),
            ("Pad B" if pad else titles(OPEN) or "Escape", "Close"),
        ]
        return [hint for hint in hints if hint[0]]

    # What the player does

    def _axis(self, negative: str, positive: str) -> float:
        return self._amount(positive) - self._amount(negative)

    def _amount(self, action: str) -> float:
        pushed, down = self.world.resource(AnalogKeys).amounts, self.held | self._tapped
        return max(
            (pushed.get(key, 0) if key in ANALOG_KEYS else key in down for key in self._actions.keys(action)), default=0
        )

    def _find_me(self) -> None:
        feet, _ = self._me()
        self.view.center_on(feet.x, feet.z)

    def _go(self) -> None:
        """A marker at the edge is brought into view instead."""
        marker, entity = self._target_marker(), traveller(self.world)
        is_on_hints = self._target().y >= self.view.height - overlay.BAR_HEIGHT * unit_of(self.world)
        if marker is not None and self._pinned(marker.position)[1]:
            self.view.center_on(marker.position.x, marker.position.z)
        elif entity is not None and not is_on_hints:
            try:
                travel(self.world, entity, marker.position if marker else ground_at(self.world, *self._target_block()))
            except BadValueError as error:
                self._problem = str(error)
            else:
                self.close()


class NoMapDialog(MessageDialog):
    def __init__(self, world: World) -> None:
        super().__init__(world, "Map", NO_MAP)

    def on_key(self, key: KeyPress) -> None:
        if (key.pad or key.name) in self.world.resource(Input).keys(OPEN):
            self.close()
        else:
            super().on_key(key)


def has_map(world: World) -> bool:
    return world.try_resource(MapViewport) is not None and world.resource(Tiles).sampler is not None


def shown_map(world: World) -> MapScreen | None:
    """The map, if it is open, even under another screen."""
    return next((each for each in world.resource(Modals).screens if isinstance(each, MapScreen)), None)
