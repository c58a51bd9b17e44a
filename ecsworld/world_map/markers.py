"""The places that the map marks."""

from collections.abc import Iterator
from typing import NamedTuple

from ecsworld.components.home import Home
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3
from ecsworld.player.local import local_player
from ecsworld.player.start import spawn_point
from ecsworld.theme import Ink

HOUSE = (
    "....#....",
    "...###...",
    "..#####..",
    ".#######.",
    "#########",
    ".#######.",
    ".###.###.",
    ".###.###.",
)


class MapMarker(NamedTuple):
    name: str
    position: Vec3
    """Where the feet of a player who goes there are put."""
    icon: tuple[str, ...]
    """Rows of pixels, where # is ink. It gets a dark outline."""
    ink: Ink = "accent"
    pinned: bool = True
    """Whether it stays at the map's edge while its place is out of view."""


def home_marker(world: World) -> Iterator[MapMarker]:
    """Where /home leads."""
    if (player := local_player(world)) is not None:
        home = world.try_get(player, Home)
        yield MapMarker("Home", Vec3(spawn_point(world).position if home is None else home.position), HOUSE)
