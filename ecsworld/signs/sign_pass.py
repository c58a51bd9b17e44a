"""Draws the text of the signs near the eye, in one call."""

from time import perf_counter

import numpy as np

from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer, VertexArray
from ecsworld.gpu.state import set_state
from ecsworld.maths import Array, Vec3
from ecsworld.render.programs import UNITS, Programs
from ecsworld.signs.boards import TEXT_RANGE, SignBoards
from ecsworld.signs.text_layers import MAX_TEXTS, TextLayers

_RECHOOSE_AFTER = 4.0
"""Blocks that the eye moves before the nearest signs are chosen again."""
_FILLED = 0.88, 0.86
"""The share of a board's width and height that text may take."""
_LEAST_SIZE = 44, 22
"""In the font's pixels. Text is fitted as if it were at least this large, so that one word is no headline."""


class SignPass:
    def __init__(self, programs: Programs, boards: SignBoards) -> None:
        self._programs, self._boards, self._layers = programs, boards, TextLayers()
        self._buffer, self._vertices = Buffer(), VertexArray()
        self._vertices.read_floats(self._buffer, {0: 3, 1: 2, 2: 2, 3: 3, 4: 2}, per_instance=True)
        self._rows: Array | None = None
        self._origin = Vec3()
        """Where the eye was at the last upload. Positions count from it, so 32 bits hold them."""
        self._count = 0
        self.waiting = 0
        """How many texts are yet to be drawn into the texture."""

    def prepare(self, eye: Vec3, deadline: float) -> None:
        rows, texts, layers = self._boards.rows, self._boards.texts, self._layers.layers
        if rows is self._rows and not self.waiting and max(map(abs, eye - self._origin)) < _RECHOOSE_AFTER:
            return
        self._rows, self._origin = rows, Vec3(eye)
        distances = np.linalg.norm(rows[:, :3] - eye, axis=1)
        order = distances.argsort(kind="stable")
        near = order[distances[order] < TEXT_RANGE + 2 * _RECHOOSE_AFTER].tolist()
        wanted = dict.fromkeys(list(dict.fromkeys(texts[row] for row in near))[:MAX_TEXTS])
        missing = [text for text in reversed(wanted) if text not in layers]
        while missing:
            self._layers.add(missing.pop(), wanted)
            if perf_counter() > deadline:
                break
        shown = [row for row in near if texts[row] in wanted and texts[row] in layers]
        self.waiting, self._count = len(missing), len(shown)
        if shown:
            self._buffer.replace(_instances(rows[shown], np.array([layers[texts[row]] for row in shown]), eye))

    def draw(self, eye: Vec3) -> None:
        if not self._count:
            return
        set_state(depth="test", blend="over", cull=True)
        program = self._programs.use("sign_text")
        program.set("origin", *(self._origin - eye))
        program.set("text_range", TEXT_RANGE)
        self._layers.bind(UNITS["atlas"])
        self._vertices.bind()
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, self._count)

    def close(self) -> None:
        self._layers.close()
        self._vertices.delete()
        self._buffer.delete()


def _instances(boards: Array, layers: Array, origin: Vec3) -> Array:
    """As sign_text.vert reads them."""
    size, layer, texels = boards[:, 5:7], layers[:, :1], layers[:, 1:2]
    blocks_per_pixel = (size * _FILLED / np.maximum(layers[:, 2:], _LEAST_SIZE)).min(axis=1, keepdims=True)
    columns = boards[:, :3] - origin, boards[:, 3:5], size, texels / blocks_per_pixel, layer, boards[:, 7:]
    return np.hstack(columns).astype(np.float32)
