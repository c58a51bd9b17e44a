"""A run of `ecsworld play`: one window, and a new app for each world that the player opens."""

import gc
import logging
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ecsworld.controls.settings_file.preferences import Preferences
from ecsworld.core.start_options import StartOptions
from ecsworld.errors import EcsworldError, printable_lines
from ecsworld.gpu.device import delete_all
from ecsworld.launch import Launch, build_app, close_app
from ecsworld.menus.world_switch import Destination, WorldSwitch
from ecsworld.saves.catalogue import DEMO, last_world, remember_world, scene_of, world_path, worlds_folder
from ecsworld.scene.demo import default_scene

log = logging.getLogger(__name__)
_DEMO_FALLBACK = "So the demo is opened in place of the last world."


def with_last_world(launch: Launch) -> Launch:
    """Resumes the last world, for a command that names no world and no scene."""
    if (world := last_world()) is None:
        return launch
    try:
        return replace(launch, world=world, scene=scene_of(world), resumed=not _same_path(world, world_path(DEMO)))
    except EcsworldError as error:
        log.warning("%s", printable_lines(f"{error}\n{_DEMO_FALLBACK}"))
        return launch


class PlaySession:
    def __init__(self, launch: Launch, lockstep: bool = False) -> None:
        self._launch, self._lockstep = launch, lockstep
        self._visited: list[Path] = []
        self._is_open = False
        try:
            self._open_world(launch)
        except EcsworldError as error:
            if not launch.resumed:
                raise
            self._launch = replace(launch, world=world_path(DEMO), scene=default_scene(), resumed=False)
            self._open_world(self._launch)
            self._report([str(error), _DEMO_FALLBACK])

    @property
    def destination(self) -> Destination | None:
        switch = self.app.world.try_resource(WorldSwitch)
        return None if switch is None else switch.destination

    def switch_world(self) -> None:
        """Opens the destination. If that fails it reopens the previous world, or else one that is not saved."""
        self._close_and_open()
        # An app has reference cycles. Once the new app calls gc.freeze, the old one could never be collected.
        gc.collect()

    def _close_and_open(self) -> None:
        destination, preferences = self.destination, self.app.resource(Preferences)
        if (current := self.app.resource(StartOptions).world) is not None:
            self._launch = replace(self._launch, world=current)  # It may have been renamed.
        problems: list[str] = []
        try:
            self.close()
        except EcsworldError as error:
            problems.append(str(error))
        for launch, remark in self._launches_to_try(destination, problems):
            delete_all()
            try:
                self._open_world(launch)
                self.app.resource(Preferences).inherit(preferences)
                self.app.start()
            except EcsworldError as error:
                problems.append(str(error))
                with suppress(EcsworldError):
                    self.close()
                continue
            if problems:
                self._report(problems, remark)
            self._launch = launch
            return
        raise EcsworldError("\n".join(problems))

    def close(self) -> None:
        """Saves everything. It is safe to call twice."""
        if self._is_open:
            self._is_open = False
            close_app(self.app)

    def _report(self, problems: list[str], remark: str = "") -> None:
        log.warning("%s", printable_lines("\n".join(problems)))
        if (switch := self.app.world.try_resource(WorldSwitch)) is not None:
            switch.problem = "\n\n".join(filter(None, [*problems, remark]))

    def _launches_to_try(self, to: Destination | None, problems: list[str]) -> Iterator[tuple[Launch, str]]:
        # The flags for creating a world apply only to the first.
        base = replace(self._launch, seed=None, terrain=None, hours=None, mode=None)
        if to is not None:
            try:
                scene = scene_of(to.world) if to.terrain is None else None
            except EcsworldError as error:
                problems.append(str(error))
            else:
                yield replace(base, world=to.world, scene=scene, seed=to.seed, terrain=to.terrain, mode=to.mode), ""
        yield self._launch, "You are back in the world that you left."
        yield replace(base, world=None, scene=None), "You are in a world that is not saved. Worlds has the others."

    def _open_world(self, launch: Launch) -> None:
        self.app, self._is_open = build_app(launch, self._lockstep), True
        world = self.app.resource(StartOptions).world
        if world is not None and world not in self._visited:
            self._visited.append(world)
        # A project that needs --plugin is opened by its own command.
        if world is not None and launch.personal and (not launch.plugins or _same_path(world.parent, worlds_folder())):
            remember_world(world)
        if (switch := self.app.world.try_resource(WorldSwitch)) is not None:
            switch.available, switch.visited = "ecsworld.saving" in self.app.plugins, self._visited


def _same_path(one: Path, other: Path) -> bool:
    return os.path.realpath(one) == os.path.realpath(other)
