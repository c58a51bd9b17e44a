"""What a game may change about the map."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ecsworld.ecs.world import World
from ecsworld.world_map.markers import MapMarker, home_marker


@dataclass(slots=True)
class MapOptions:
    travel: bool = True
    """Whether a click takes the player there. One who may not fly never travels."""
    markers: list[Callable[[World], Iterable[MapMarker]]] = field(default_factory=lambda: [home_marker])
    """Each is asked as the map opens."""
