"""Opens and closes the blocks whose shape is a door, a trapdoor or a gate."""

from ecsworld.blocks.events import BlockAboutToBeUsed, BlockUsed
from ecsworld.blocks.voxels import Voxels
from ecsworld.components import Transform
from ecsworld.doors.events import DoorMoved
from ecsworld.ecs.world import World
from ecsworld.maths import Cell, Vec3
from ecsworld.voxel.block_types.placement import WAYS, free_edge
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.cells import plus
from ecsworld.voxel.storage.store import VoxelStore

OPENING_SHAPES = ("door", "trapdoor", "gate")
_OPPOSITE = {"north": "south", "south": "north", "east": "west", "west": "east"}


def toggle(world: World, cell: Cell) -> None:
    voxels = world.resource(Voxels)
    voxels.set_properties(cell, open=voxels.properties(cell)["open"] != "true")


def door_used(world: World, event: BlockUsed) -> None:
    """This follows the block's own on_use, which may have shut it again as a lock does."""
    cell, store, voxels = event.position, world.resource(VoxelStore), world.resource(Voxels)
    if (state := store.state(cell)).type.shape not in OPENING_SHAPES:
        return
    is_open, middle = state.properties["open"] == "true", Vec3(*cell) + 0.5
    if state.type.shape == "door" and (partner := _partner(store, cell, state)) is not None:
        world.emit(attempt := BlockAboutToBeUsed(partner, voxels.get(partner), by=event.by))
        if not attempt.cancelled and store.state(partner).type.shape == "door":
            voxels.set_properties(partner, open=is_open)
    user = None if event.by is None else world.try_get(event.by, Transform)
    if state.type.shape == "gate" and is_open and user is not None:
        # A gate opens the way that it faces.
        x, _, z = WAYS[facing := state.properties["facing"]]
        if x * (user.position.x - middle.x) + z * (user.position.z - middle.z) > 0:
            voxels.set_properties(cell, facing=_OPPOSITE[facing])
    world.emit(DoorMoved(middle, is_open, state.type.shape))


def _partner(store: VoxelStore, cell: Cell, door: BlockState) -> Cell | None:
    """The other door of a pair, which meets this one's free edge."""
    other = store.state(beside := plus(cell, free_edge(door)))
    if other.type.shape != "door" or other.properties["hinge"] == door.properties["hinge"]:
        return None
    return beside if all(other.properties[name] == door.properties[name] for name in ("facing", "half")) else None
