"""What is done about a saved record that cannot all be used."""

from collections.abc import Callable

from ecsworld.core.faults import Faults
from ecsworld.ecs.world import World
from ecsworld.saves.records import Records


def complainer(world: World, records: Records, key: str, name: str) -> Callable[[str], None]:
    """Tells the player, and keeps the row as it was: the next save may put a reset value in its place."""

    def complain(message: str) -> None:
        records.set_aside((key, name))
        world.resource(Faults).show_warning(message)

    return complain
