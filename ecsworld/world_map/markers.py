"""The places that the map marks."""

from collections.abc import Iterator
from typing import NamedTuple

from ecsworld.components import MapMarker, Parent, Transform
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
FLAG = (
    "######...",
    "########.",
    "#########",
    "########.",
    "######...",
    "##.......",
    "##.......",
    "##.......",
    "##.......",
)


class MapPin(NamedTuple):
    name: str
    position: Vec3
    """Where the feet of a player who goes there are put."""
    icon: tuple[str, ...]
    """Rows of pixels, where # is ink. It gets a dark outline."""
    ink: Ink = "accent"


def map_pins(world: World) -> Iterator[MapPin]:
    """Where /home leads, and each MapMarker."""
    if (player := local_player(world)) is not None:
        home = world.try_get(player, Home)
        yield MapPin("Home", Vec3(spawn_point(world).position if home is None else home.position), HOUSE)
    for entity, (marker, transform) in world.query(MapMarker, Transform):
        position = transform.position if world.try_get(entity, Parent) is None else transform.world_matrix[3]
        yield MapPin(marker.name, Vec3(position), FLAG, "error")
