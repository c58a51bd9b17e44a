"""The apps that one window plays, as the player goes from world to world."""

import gc
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ecsworld.controls.settings_file.preferences import Preferences
from ecsworld.core.app import App
from ecsworld.core.start_options import StartOptions
from ecsworld.errors import EcsworldError, printable_lines
from ecsworld.gpu.device import delete_all
from ecsworld.launch import Launch, build_app
from ecsworld.menus.world_switch import Destination, WorldSwitch
from ecsworld.saves.catalogue import DEMO, last_world, remember_world, scene_of, world_path, worlds_folder
from ecsworld.scene.demo import default_scene

log = logging.getLogger(__name__)
_INSTEAD = "So the demo is opened in place of the last world."


def with_last_world(launch: Launch) -> Launch:
    """For a command that names no world and no scene."""
    if (world := last_world()) is None:
        return launch
    try:
        return replace(launch, world=world, scene=scene_of(world), resumed=not _same(world, world_path(DEMO)))
    except EcsworldError as error:
        log.warning("%s", printable_lines(f"{error}\n{_INSTEAD}"))
        return launch


class Traveller:
    def __init__(self, launch: Launch, lockstep: bool = False) -> None:
        self._launch, self._lockstep = launch, lockstep
        self._visited: list[Path] = []
        self._open = False
        try:
            self._arrive(launch)
        except EcsworldError as error:
            if not launch.resumed:
                raise
            self._launch = replace(launch, world=world_path(DEMO), scene=default_scene(), resumed=False)
            self._arrive(self._launch)
            self._tell([str(error), _INSTEAD])

    @property
    def destination(self) -> Destination | None:
        switch = self.app.world.try_resource(WorldSwitch)
        return None if switch is None else switch.destination

    def move_on(self) -> None:
        """To the destination. If that cannot be opened, back again; and failing that, to a world that is not saved."""
        self._leave_and_arrive()
        # An app is full of cycles. Once the new one has frozen the heap, the old one would stay.
        gc.collect()

    def _leave_and_arrive(self) -> None:
        destination, preferences = self.destination, self.app.resource(Preferences)
        problems: list[str] = []
        try:
            self.close()
        except EcsworldError as error:
            problems.append(str(error))
        for launch, remark in self._ways_on(destination, problems):
            delete_all()
            try:
                self._arrive(launch)
                self.app.resource(Preferences).inherit(preferences)
                self.app.start()
            except EcsworldError as error:
                problems.append(str(error))
                with suppress(EcsworldError):
                    self.close()
                continue
            if problems:
                self._tell(problems, remark)
            self._launch = launch
            return
        raise EcsworldError("\n".join(problems))

    def close(self) -> None:
        """Saves everything. It may be repeated."""
        if self._open:
            self._open = False
            try:
                _save_scene_edits(self.app)
            finally:
                self.app.close()

    def _tell(self, problems: list[str], remark: str = "") -> None:
        log.warning("%s", printable_lines("\n".join(problems)))
        if (switch := self.app.world.try_resource(WorldSwitch)) is not None:
            switch.problem = "\n\n".join(filter(None, [*problems, remark]))

    def _ways_on(self, to: Destination | None, problems: list[str]) -> Iterator[tuple[Launch, str]]:
        # The flags that start a world have done their work.
        here = replace(self._launch, seed=None, terrain=None, hours=None)
        if to is not None:
            try:
                scene = scene_of(to.world) if to.terrain is None else None
            except EcsworldError as error:
                problems.append(str(error))
            else:
                yield replace(here, world=to.world, scene=scene, seed=to.seed, terrain=to.terrain), ""
        yield self._launch, "You are back in the world that you left."
        yield replace(here, world=None, scene=None), "You are in a world that is not saved. Worlds has the others."

    def _arrive(self, launch: Launch) -> None:
        self.app, self._open = build_app(launch, self._lockstep), True
        world = self.app.resource(StartOptions).world
        if world is not None and world not in self._visited:
            self._visited.append(world)
        # A project that needs --plugin is opened by its own command.
        if world is not None and launch.personal and (not launch.plugins or _same(world.parent, worlds_folder())):
            remember_world(world)
        if (switch := self.app.world.try_resource(WorldSwitch)) is not None:
            switch.available, switch.visited = "ecsworld.saving" in self.app.plugins, self._visited


def _same(one: Path, other: Path) -> bool:
    return os.path.realpath(one) == os.path.realpath(other)


def _save_scene_edits(app: App) -> None:
    from ecsworld.editor.editor import Editor
    from ecsworld.live_reload.live_scene import LiveScene

    if (live := app.world.try_resource(LiveScene)) is None or live.document is None:
        return
    try:
        try:
            if (editor := app.world.try_resource(Editor)) is not None:
                editor.end_drag()
        finally:
            if live.document.unsaved:
                print(printable_lines(live.document.save()), file=sys.stderr)
    except EcsworldError as error:
        print(printable_lines(str(error)), file=sys.stderr)
