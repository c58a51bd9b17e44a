"""Compiles shaders ahead of time, so that the game does not stall at the first torch or at nightfall."""

from collections.abc import Iterator
from time import perf_counter

from ecsworld.gpu.device import is_software
from ecsworld.render.graphics import LEVELS
from ecsworld.render.programs import NOT_PRECOMPILED, VARIANTS, Programs

SLICE_SECONDS = 0.2


def precompile(programs: Programs, quality: str, horizon: bool = True) -> Iterator[float]:
    """Compiles every variant that a quality setting can use. After each time slice it yields the fraction done."""
    # `auto` may step down through every level, but on a software renderer it starts at the lowest.
    levels = [quality] if quality != "auto" else ["low"] if is_software() else list(LEVELS)
    names = [name for name in VARIANTS if name.partition("/")[2] in ("", *levels) and name not in NOT_PRECOMPILED]
    # Of each pair with and without lamps, a GPU uses only the first. A software renderer does most of its compiling
    # at a program's first draw in any case, so it gets those that a game starts with.
    lampless = [name for name in names if name.startswith("lampless_")]
    unused = {name.removeprefix("lampless_") for name in lampless} if is_software() else set(lampless)
    names = [name for name in names if name not in unused and (horizon or "far_" not in name)]
    began = perf_counter()
    for done, name in enumerate(names):
        if perf_counter() - began > SLICE_SECONDS:
            yield done / len(names)
            began = perf_counter()
        programs.use(name)
