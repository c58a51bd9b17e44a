"""Gives the UI toolkit's canvas its shader, so that it is precompiled and reloaded like the others."""

from functools import partial

from ecsworld.render.programs import UNITS, Programs
from ecsworld.ui.canvas import Canvas


def create_canvas(programs: Programs) -> Canvas:
    return Canvas(partial(programs.use, "ui"), UNITS["atlas"])
