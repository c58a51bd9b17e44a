"""Screenshot requests: callbacks that want the pixels of the next frame."""

from collections.abc import Callable

from ecsworld.maths import Array


class PictureRequests(list[Callable[[Array], object]]):
    """Each is called once, with the frame before the HUD is drawn: uint8 (height, width, 3), top row first."""
