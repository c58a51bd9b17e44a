"""The points in a frame at which other parts draw, or read the picture."""

from collections.abc import Callable

from ecsworld.core.hud import Hud
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.world import World
from ecsworld.maths import Array

Draw = Callable[[], object]


class DrawHooks:
    """Callbacks that draw. Each sets the state that it needs, and leaves the same framebuffer bound.

    Registering one needs no OpenGL.
    """

    def __init__(self, ownership: Ownership) -> None:
        self._ownership = ownership
        self.depth: list[Draw] = []
        """On the cleared scene."""
        self.solid: list[Draw] = []
        """After the opaque world and before the sky, so they write edge_opacity_at (fog.glsl) as alpha."""
        self.backdrop: list[Draw] = []
        """Blended under the solid world, in front of the sky."""
        self.over_clouds: list[Draw] = []
        """Straight after the clouds, when the eye is above them."""
        self.blended: list[Draw] = []
        self.effects: list[Draw] = []
        """On the finished picture. This may happen twice in a frame."""

    def add(self, point: list[Draw], draw: Draw) -> None:
        point.append(draw)
        self._ownership.on_revoke(lambda: point.remove(draw))


class PictureRequests(list[Callable[[Array], object]]):
    """Each is called once, with the next frame before its HUD is drawn: uint8 (height, width, 3), top row first."""


def shows_world(world: World) -> bool:
    """False while a screen such as the map fills the window, unless a picture is to be taken."""
    return "world" not in world.resource(Hud).covered or bool(world.resource(PictureRequests))
