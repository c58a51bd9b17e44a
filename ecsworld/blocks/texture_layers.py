"""Which layer of the texture array holds each block texture."""

from collections.abc import Sequence

import numpy as np

from ecsworld.voxel.layout import MAX_LAYERS


class TextureLayers(dict[str, int]):
    """By a texture's name. A texture keeps its layer, so meshes stay right.

    Colour blocks only borrow the layers that no texture needs. One that has none shares that of the nearest colour.
    """

    def __init__(self) -> None:
        super().__init__(missing=0)
        self.contents = ["missing"]
        """By layer, the name of what it holds."""
        self.version = 0
        self._lent: list[int] = []
        """The layers that colours have."""
        self._rgb = np.zeros((3, MAX_LAYERS), np.int32)
        """Those colours, in the same order."""

    def has_room(self, textures: Sequence[str]) -> bool:
        return len(self.contents) - len(self._lent) + sum(name not in self for name in textures) <= MAX_LAYERS

    def add(self, textures: Sequence[str]) -> list[str]:
        """Returns the colours that lose their layers to these."""
        taken = set()
        for name in (name for name in textures if name not in self):
            if len(self.contents) < MAX_LAYERS:
                self._put(name, len(self.contents))
            else:
                self._put(name, self._lent.pop())
                taken.add(self[name])
        moved = [name for name, layer in self.items() if layer in taken and name.startswith("#")] if taken else []
        self.update({color: self._nearest(color) for color in moved})
        return moved

    def add_color(self, color: str) -> None:
        if len(self.contents) < MAX_LAYERS:
            self._rgb[:, len(self._lent)] = list(bytes.fromhex(color[1:]))
            self._lent.append(len(self.contents))
            self._put(color, len(self.contents))
        else:
            self[color] = self._nearest(color)

    def _put(self, name: str, layer: int) -> None:
        self[name], self.contents[layer : layer + 1] = layer, [name]
        self.version += 1

    def _nearest(self, color: str) -> int:
        if not self._lent:
            return self["missing"]
        apart = self._rgb[:, : len(self._lent)] - np.frombuffer(bytes.fromhex(color[1:]), np.uint8)[:, None]
        return self._lent[int((apart * apart).sum(axis=0).argmin())]
