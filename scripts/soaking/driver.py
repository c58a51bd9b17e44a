"""The plugin that plays the rounds, notes every fault and prints the table."""

import ctypes
import logging
import sys
import threading
import traceback
import warnings
from argparse import Namespace
from contextlib import ExitStack
from time import monotonic

import pyglet

from ecsworld import App, Stage, World
from ecsworld.core.screen import Screen
from ecsworld.gpu import gl
from soaking.actions import Actions
from soaking.hands import Steps
from soaking.judging import FEWEST_ROUNDS
from soaking.measuring import measure, planted_leaks
from soaking.project import Project


class Driver:
    def __init__(self, project: Project, options: Namespace, size: tuple[int, int]) -> None:
        self.samples: list[dict[str, int]] = []
        self.problems: list[str] = []
        self.finished = False
        self._options = options
        self._actions = Actions(project, options.seed, options.radius, size)
        self._steps = self._play()
        handler = logging.Handler(logging.WARNING)
        handler.emit = lambda record: self.problems.append(f"It logged: {handler.format(record)}")
        logging.getLogger().addHandler(handler)
        logging.captureWarnings(True)
        warnings.simplefilter("default")
        threading.excepthook = sys.unraisablehook = lambda fault: self._note(fault.exc_value)

    def setup(self, app: App) -> None:
        self._actions.hands.world = app.world
        app.add_system(self._step, Stage.INPUT, name="soak", before="input")

    def _step(self, world: World, dt: float) -> None:
        if code := gl.glGetError():
            self.problems.append(f"OpenGL reported error {code:#06x}.")
        try:
            next(self._steps, None)
        except Exception as error:
            self._note(error)
        world.resource(Screen).closing |= self.finished or bool(self.problems)

    def _play(self) -> Steps:
        self._hear_the_driver()
        began, actions = monotonic(), self._actions
        planted, kept = ExitStack(), []
        while len(self.samples) < FEWEST_ROUNDS or monotonic() - began < 60 * self._options.minutes:
            if self._options.travel:
                yield from actions.travel()
            yield from actions.round()
            yield from actions.rest()
            if self._options.leak:
                kept.append(planted.enter_context(planted_leaks(actions.hands.world)))
            self.samples.append(measure(actions.hands.world))
            row = {"round": len(self.samples), "seconds": round(monotonic() - began), **self.samples[-1]}
            if len(self.samples) == 1:
                print(*(f"{title:>5}" for title in row))
            print(*(f"{value:>{max(len(title), 5)}}" for title, value in row.items()), flush=True)
        planted.close()
        self.finished = True

    def _hear_the_driver(self) -> None:
        """The game reads glGetError too, which clears it. This hears of each error as it is made."""

        def hear(source, kind, number, severity, length, message, _) -> None:
            if kind in (gl.GL_DEBUG_TYPE_ERROR, gl.GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR):
                stack = "".join(traceback.format_stack(limit=5)[:-1])
                self.problems.append(f"OpenGL says: {ctypes.string_at(message).decode(errors='replace')}\n{stack}")

        if pyglet.gl.gl_info.have_extension("GL_KHR_debug"):
            self._callback = gl.GLDEBUGPROC(hear)
            gl.glDebugMessageCallback(self._callback, None)
            gl.glEnable(gl.GL_DEBUG_OUTPUT)
            gl.glEnable(gl.GL_DEBUG_OUTPUT_SYNCHRONOUS)

    def _note(self, error: BaseException | None) -> None:
        self.problems.append("".join(traceback.format_exception(error)))
