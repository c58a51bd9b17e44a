"""The meshes of the items that have been drawn, in one buffer, and their icons in one texture."""

from typing import NamedTuple

import numpy as np

from ecsworld.avatar.hand_mesh import gripped
from ecsworld.avatar.item_mesh import (
    ATTRIBUTES,
    FLAT_VERTICES,
    ItemLook,
    block_triangles,
    icon_texture,
    icon_triangles,
    item_look,
    turned,
)
from ecsworld.blocks.ids import BlockIds
from ecsworld.ecs.world import World
from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer, VertexArray
from ecsworld.gpu.device import get_integer
from ecsworld.items.api import Items
from ecsworld.maths import Array, Vec3, from_degrees, linear_part
from ecsworld.render.programs import UNITS

CUBE_SIZE, LARGEST_SIZE = 0.25, 0.42
"""Blocks. A slim block, such as a torch, is enlarged up to the size of an icon."""
_TOOL_TURN = linear_part(from_degrees(80, 0, 0) * from_degrees(0, -90, 0), Vec3(0.75))
"""It points forwards from a hand that hangs down, with its edge below."""
_OPAQUE, _FLAT = 9, 10
"""The floats of a vertex's tint that item.vert takes as flags."""
_MISSING = np.kron(np.array([[(200, 0, 200, 255), (30, 30, 30, 255)][::way] for way in (1, -1)]), np.ones((32, 32, 1)))


class ItemMesh(NamedTuple):
    first: int
    vertices: int
    far_vertices: int
    """So many are enough from afar."""


class ItemMeshes:
    def __init__(self, world: World, items: Items) -> None:
        self._world, self._items = world, items
        self._buffer, self._array, self._texture = Buffer(), VertexArray(), icon_texture([])
        self._array.read_floats(self._buffer, ATTRIBUTES)
        self._most_icons = get_integer(gl.GL_MAX_ARRAY_TEXTURE_LAYERS)
        self._made: dict[tuple[str, bool], ItemMesh] = {}
        self._triangles: list[Array] = []
        self._icons: list[Array] = []
        self._uploaded = 0, 0
        self.version: object = None
        """When it changes, the meshes that were given out are gone."""

    def refresh(self) -> None:
        if (version := self._items.version) != self.version:
            self.version, self._made, self._triangles, self._icons, self._uploaded = version, {}, [], [], (0, 0)

    def get(self, item: str, in_hand: bool = False) -> ItemMesh:
        """It stands on the origin, or in a hand is held there."""
        if (item, in_hand) not in self._made:
            look = item_look(self._world, item)
            if look.block is None and look.icon is None:
                look = ItemLook(icon=_MISSING)
            first, triangles = sum(map(len, self._triangles)), self._shape(look, in_hand)
            self._triangles.append(triangles)
            self._made[item, in_hand] = ItemMesh(first, len(triangles), len(triangles) if look.block else FLAT_VERTICES)
        return self._made[item, in_hand]

    def bind(self) -> None:
        if self._uploaded[0] != len(self._triangles):
            self._buffer.replace(np.concatenate(self._triangles))
        if self._uploaded[1] != len(self._icons):
            self._texture.delete()
            self._texture = icon_texture(self._icons[: self._most_icons])
        self._uploaded = len(self._triangles), len(self._icons)
        self._array.bind()
        self._texture.bind(UNITS["atlas"])

    def close(self) -> None:
        for each in (self._array, self._buffer, self._texture):
            each.delete()

    def _shape(self, look: ItemLook, in_hand: bool) -> Array:
        if (state := look.block) is not None:
            triangles = block_triangles(state, self._world.resource(BlockIds).layers)
            if is_flat := state.type.shape == "plant":
                triangles = np.concatenate([triangles, turned(triangles, np.diag((-1, 1, -1)))])
            low, high = triangles[:, :3].min(axis=0), triangles[:, :3].max(axis=0)
            size = min(CUBE_SIZE / min((high - low)[::2].max(), 1), LARGEST_SIZE / max((high - low).max(), 1))
            triangles[:, :3] -= (low + high) / 2 * (1, 0, 1) + (0, low[1], 0)
            triangles[:, _OPAQUE], triangles[:, _FLAT] = state.type.draw == "opaque", is_flat
            triangles[:, :3] *= LARGEST_SIZE if is_flat else size
        else:
            assert look.icon is not None
            triangles = icon_triangles(look.icon, len(self._icons))
            self._icons.append(look.icon)
            triangles[:, _OPAQUE] = 0
            if in_hand and look.has_handle:
                return turned(gripped(triangles), _TOOL_TURN)
            triangles[:, 1] -= triangles[FLAT_VERTICES:, 1].min(initial=0)
            triangles[:, :3] *= LARGEST_SIZE
        if in_hand:
            triangles[:, :3] += 0, -0.14, 0.13
        return triangles
