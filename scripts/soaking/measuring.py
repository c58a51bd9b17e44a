"""Counts what could leak, by asking the system, the interpreter and the driver rather than the game."""

import ctypes
import gc
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import esper

from ecsworld import World
from ecsworld.components import Transform
from ecsworld.gpu import gl

_KINDS = {
    "buffers": "Buffer",
    "textures": "Texture",
    "framebuffers": "Framebuffer",
    "renderbuffers": "Renderbuffer",
    "arrays": "VertexArray",
    "samplers": "Sampler",
    "queries": "Query",
    "programs": "Program",
    "shaders": "Shader",
}
_LONGEST_GAP = 20_000
"""OpenGL cannot list its objects, so names are tried in turn until this many in a row are unused."""


class _HeapTotals(ctypes.Structure):
    _fields_ = (("words", ctypes.c_size_t * 10),)


def measure(world: World) -> dict[str, int]:
    # It leaves alone what the game has frozen, so garbage that was frozen by mistake counts as a leak.
    gc.collect()
    gl.glFinish()
    pages = int(Path("/proc/self/statm").read_bytes().split()[1])
    return {
        "MB": pages * os.sysconf("SC_PAGE_SIZE") // 10**6,
        "heap": _heap() // 10**6,
        "objects": sys.getallocatedblocks(),
        **{title: _live(kind) for title, kind in _KINDS.items()},
        "entities": _entities(world),
        "threads": _threads(),
        "files": len(list(Path("/proc/self/fd").iterdir())),
    }


@contextmanager
def planted_leaks(world: World) -> Iterator[object]:
    name, done = gl.GLuint(), threading.Event()
    gl.glGenBuffers(1, name)
    gl.glBindBuffer(gl.GL_COPY_WRITE_BUFFER, name)
    world.spawn(Transform())
    threading.Thread(target=done.wait, daemon=True).start()
    with Path(os.devnull).open("rb"):
        yield b"x" * 30_000_000, [[] for _ in range(3000)]
    done.set()


def _heap() -> int:
    """The bytes in use from malloc. Unlike resident memory, it leaves out what is free but kept. 0 without glibc."""
    if (mallinfo := getattr(ctypes.CDLL(None), "mallinfo2", None)) is None:
        return 0
    mallinfo.restype = _HeapTotals
    words = mallinfo().words
    return words[4] + words[7]  # hblkhd and uordblks


def _live(kind: str) -> int:
    exists, count, name, last = getattr(gl, f"glIs{kind}"), 0, 0, 0
    while (name := name + 1) < last + _LONGEST_GAP:
        if exists(name):
            count, last = count + 1, name
    return count


def _threads() -> int:
    """But for those that write Mesa's shader cache, which it adds when it likes, up to four."""
    count = 0
    for task in Path("/proc/self/task").iterdir():
        with suppress(OSError):  # It has just ended.
            count += b"disk$" not in (task / "comm").read_bytes()
    return count


def _entities(world: World) -> int:
    world.alive(0)  # Makes its entities esper's current ones.
    return len(esper._entities)
