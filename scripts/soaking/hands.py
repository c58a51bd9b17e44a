"""What a player can do and see. Each step is a generator that yields once a frame."""

from collections.abc import Callable, Iterator
from time import monotonic
from typing import Any, TypeVar

import pyglet

from ecsworld import Vec3, World
from ecsworld.components import Player, Transform
from ecsworld.console.transcript import Transcript
from ecsworld.controls.modals import Modals
from ecsworld.core.input import Devices, Typed
from ecsworld.core.pending_work import PendingWork
from ecsworld.screens.focus import focusable

T = TypeVar("T")
Steps = Iterator[None]

PATIENCE = 120
"""Seconds to wait for something that is sure to happen."""


class NoEffectError(Exception):
    pass


class Hands:
    world: World

    def __getitem__(self, kind: type[T]) -> T:
        return self.world.resource(kind)

    def own(self, kind: type[T]) -> T:
        """One of the player's components."""
        return self.world.get(self.world.query(Player)[0][0], kind)

    @property
    def position(self) -> Vec3:
        return Vec3(self.own(Transform).position)

    @property
    def window(self) -> Any:
        return next(iter(pyglet.app.windows))

    @property
    def screen(self) -> str | None:
        """The class of the menu that is open."""
        return None if (top := self[Modals].top) is None else type(top).__name__

    def until(self, what: str, condition: Callable[[], object]) -> Steps:
        deadline = monotonic() + PATIENCE
        while not condition():
            if monotonic() > deadline:
                raise NoEffectError(f"This never happened: {what}.")
            yield

    def settle(self) -> Steps:
        for _ in range(2):
            yield
            yield from self.until("everything loads", lambda: not self[PendingWork].total)

    def set_keys(self, down: bool, *keys: str) -> None:
        self[Devices].events += [(key, down) for key in keys]

    def tap(self, key: str) -> Steps:
        self.set_keys(True, key)
        self.set_keys(False, key)
        yield

    def write(self, text: str) -> Steps:
        self[Devices].events.append(Typed(text))
        yield from self.tap("enter")

    def open(self, key: str, screen: str | None) -> Steps:
        yield from self.tap(key)
        yield from self.until(f"{key} leads to {screen or 'the game'}", lambda: self.screen == screen)

    def focus(self, label: str) -> None:
        menu = self[Modals].laid_out_top()
        menu.focus_on(next(each for each in focusable(menu.root) if any(label in part.texts() for part in each.walk())))

    def console(self, *lines: str) -> Steps:
        for line in lines:
            yield from self.open("slash", "ConsoleScreen")
            yield from self.write(line)
            typed, answer = list(self[Transcript].lines)[-2:]
            if (typed.text, answer.kind) != (f"/{line}", "answer"):
                raise NoEffectError(f"/{line} was answered with: {typed.text} {answer.text}")
            yield from self.until("the console closes", lambda: self.screen is None)

    def teleport(self, x: float, y: float, z: float) -> Steps:
        yield from self.console(f"tp {x} {y} {z}")
        yield from self.until("the player arrives", lambda: abs(self.position.x - x) + abs(self.position.z - z) < 2)
