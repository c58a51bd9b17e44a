"""Compiles shaders before they are needed, so that play does not stop for one at the first torch or at nightfall."""

from collections.abc import Iterator
from time import perf_counter

from ecsworld.gpu.device import is_software
from ecsworld.render.graphics import LEVELS
from ecsworld.render.programs import VARIANTS, Programs

SLICE = 0.2
"""Seconds."""


def precompile(programs: Programs, quality: str) -> Iterator[float]:
    """All that a quality setting may come to use. After each slice of time it yields the fraction done."""
    # `auto` may step down through every level, but on a software renderer it starts at the lowest.
    levels = [quality] if quality != "auto" else ["low"] if is_software() else list(LEVELS)
    names = [name for name in VARIANTS if name.partition("/")[2] in ("", *levels)]
    began = perf_counter()
    for done, name in enumerate(names):
        if perf_counter() - began > SLICE:
            yield done / len(names)
            began = perf_counter()
        programs.use(name)
