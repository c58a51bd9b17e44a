"""Drives the real game from a test, with real OpenGL and no display."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from types import TracebackType
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ecsworld.blocks.voxels import Voxels
from ecsworld.components import Transform
from ecsworld.controls.modals import Modals
from ecsworld.core.app import App
from ecsworld.core.game_mode import GameMode, to_mode
from ecsworld.core.hud import Hud
from ecsworld.core.input import Devices, Input, Pointer, Typed
from ecsworld.core.keys import key_name
from ecsworld.core.settings import checked_size
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.hud.elements import HudElements
from ecsworld.launch import Launch, build_app
from ecsworld.maths import Point, Vec3, to_number, to_vec3
from ecsworld.offscreen import Offscreen
from ecsworld.render.targets import Targets
from ecsworld.saves.saver import Saver
from ecsworld.screens.finding import pixel_of
from ecsworld.screens.page import Page
from ecsworld.standalone import SURVIVAL_PARTS, add_parts, prepare_offscreen

__all__ = ["Game"]

Plugin = str | os.PathLike[str] | Callable[[App], object]
_TYPED_KEYS = {"\n": "enter", "\t": "tab"}


class Game:
    """A game that moves only when told to. The same calls always give the same result.

    plugins holds paths, as --plugin takes them, or setup functions. seed and terrain beat the scene's; with
    neither, they are 0 and "default". world is the path of a save, which is made if need be; with none, nothing is
    written. app is an App of your own to run in place of the sandbox. With draw=False, ticks draw nothing, and
    nothing is meshed until screenshot asks. horizon is how many blocks away land is drawn beyond the radius. mode,
    "creative" or "survival", beats the scene's and the save's.
    """

    def __init__(
        self,
        scene: str | os.PathLike[str] | None = None,
        *,
        plugins: Iterable[Plugin] = (),
        world: str | os.PathLike[str] | None = None,
        seed: int | str | None = None,
        terrain: str | None = None,
        mode: str | None = None,
        radius: int = 3,
        horizon: int = 0,
        size: tuple[int, int] = (320, 180),
        quality: str = "low",
        app: App | None = None,
        draw: bool = True,
    ) -> None:
        listed = [plugins] if isinstance(plugins, str | os.PathLike) else list(plugins)
        if app is not None:
            if listed or any(given is not None for given in (seed, terrain)):
                raise BadValueError("A Game with its own app takes no plugins, seed or terrain.")
            if mode is not None and to_mode(mode) == "survival":
                add_parts(app, *SURVIVAL_PARTS)
            prepare_offscreen(app, size, quality, radius, scene, world, horizon)
            if mode is not None:
                app.resource(GameMode).name = mode
            self._run = Offscreen(app, draw, ("bodies",))
            return
        sources = [plugin if callable(plugin) else Path(plugin) for plugin in listed]
        launch = Launch(
            seed,
            radius,
            quality,
            checked_size(size),
            sources,
            terrain=terrain,
            scene=None if scene is None else Path(scene),
            world=None if world is None else Path(world),
            horizon=horizon,
            mode=mode,
        )
        self._run = Offscreen(build_app(launch, lockstep=True), draw, ("bodies",))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        self.close()

    @property
    def world(self) -> World:
        self._run.activate()
        return self._run.app.world

    @property
    def voxels(self) -> Voxels:
        return self.world.resource(Voxels)

    @property
    def player(self) -> Entity:
        return self._run.player()

    @property
    def position(self) -> Vec3:
        """The player's feet."""
        return Vec3(self.world.get(self.player, Transform).position)

    def tick(self, count: int = 1) -> None:
        """Runs the systems, and draws a frame unless draw is False, count times. A tick is 1/60 s."""
        if not isinstance(count, int) or count < 0:
            raise BadValueError(f"The number of ticks is a whole number from 0 up, not {count!r}.")
        for _ in range(count):
            self._run.tick()

    def settle(self) -> None:
        """Returns once everything in range is loaded and, unless draw is False, meshed. No game time passes."""
        self._run.settle()

    def press(self, key: str, amount: float = 1) -> None:
        """Holds a key down from the next tick, such as "w" or "mouse_left". A stick or trigger goes amount far."""
        self.world.resource(Devices).events.append((key_name(key), to_number(amount, "The amount", 0, 1)))

    def release(self, key: str) -> None:
        self.world.resource(Devices).events.append((key_name(key), False))

    def move_mouse(self, right: float, up: float) -> None:
        """By so many pixels, at the next tick."""
        devices = self.world.resource(Devices)
        motion = to_vec3((right, up, 0), "A mouse movement")
        devices.motion = devices.motion[0] + motion.x, devices.motion[1] + motion.y

    def point(self, x: float, y: float) -> None:
        """Moves the free pointer to a pixel, counted from the top left, at the next tick."""
        devices, place = self.world.resource(Devices), to_vec3((x, y, 0), "A pixel")
        queued = (event for event in reversed(devices.events) if isinstance(event, Pointer))
        before = next(queued, self.world.resource(Input).pointer)
        self.move_mouse(place.x - before.x, before.y - place.y)
        devices.events.append(Pointer(place.x, place.y))

    def locate(self, text: str) -> tuple[float, float]:
        """The pixel in the middle of the widget that shows a text, on the top screen or else on the HUD."""
        world = self.world
        if world.resource(Devices).events:
            self.tick()
        if (page := self._page()) is None and (elements := world.try_resource(HudElements)) is not None:
            self._run.picture()  # The HUD is laid out as it is drawn.
            return pixel_of(world, elements.reachable(), str(text))
        return pixel_of(world, [] if page is None else [page], str(text))

    def click(self, text: str) -> None:
        """Clicks the widget that locate finds, and ticks once."""
        pixel = self.locate(text)
        self.world.resource(Devices).events += [Pointer(*pixel), ("mouse_left", True), ("mouse_left", False)]
        self.tick()

    def type(self, text: str) -> None:
        """Types into the top screen, and ticks once. A newline is Enter, and a tab is Tab."""
        events = self.world.resource(Devices).events
        for character in str(text):
            has_key = character.isascii() and character.isprintable()
            key = _TYPED_KEYS.get(character) or (key_name(character) if has_key else "key_0")
            events += [(key, True), *([] if character in _TYPED_KEYS else [Typed(character)]), (key, False)]
        self.tick()

    def screen_text(self) -> str:
        """All that the top screen shows, each text on its own line. It is empty if none is open."""
        return "" if (page := self._page()) is None else "\n".join(page.texts())

    def drop_file(self, path: str | os.PathLike[str]) -> None:
        """Drops a file on the window, at the next tick. A model joins the scene at the crosshair."""
        self.world.resource(Devices).dropped.append(Path(path).absolute())

    def teleport(self, position: Point, look_at: Point | None = None) -> None:
        """Puts the player's feet there, at rest."""
        self._run.teleport(position, look_at)

    def screenshot(self, hud: bool = False) -> NDArray[np.uint8]:
        """The settled view: (height, width, 3), top row first. With hud, it is all that a window would show.

        No game time passes.
        """
        pixels = self._run.picture()
        return self.world.resource(Targets).output.read() if hud else pixels

    def hud_text(self) -> str:
        """The text of the plugins' HUD elements that are showing, and then the messages, each on its own line."""
        elements = self.world.try_resource(HudElements) or HudElements(self.world)
        texts = [text for element in elements.update() for text in element.texts()]
        return "\n".join(filter(None, texts + [each.text for each in self.world.resource(Hud).messages]))

    def save(self) -> None:
        """Returns once the world is on the disk, and raises if it cannot be. With no world, it writes nothing."""
        if (saver := self.world.try_resource(Saver)) is not None:
            saver.save()

    def close(self) -> None:
        """Saves too."""
        self._run.close()

    def _page(self) -> Page | None:
        modals = self.world.try_resource(Modals)
        return top if modals is not None and isinstance(top := modals.laid_out_top(), Page) else None
