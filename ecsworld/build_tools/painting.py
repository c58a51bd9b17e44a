"""The edits that put a mix of blocks in a shape."""

from collections.abc import Callable

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.build_tools.patterns import BlockMask, Mix
from ecsworld.build_tools.shapes import EditShape
from ecsworld.build_tools.writer import EditWriter, expected_cost, only_where, read_box
from ecsworld.ecs.world import World
from ecsworld.history.boxes import BlockBox
from ecsworld.history.history import block_count_text
from ecsworld.history.jobs import EditJobs, Work, complete
from ecsworld.maths import Array, Cell
from ecsworld.voxel.layout import AIR
from ecsworld.voxel.storage.store import VoxelStore


def start_edit(world: World, title: str, work: Work, *boxes: BlockBox, is_local: bool = True) -> str:
    """Jobs belong to the part `history`. /fill works without that, all in one frame."""
    jobs = world.try_resource(EditJobs)
    return complete(work) if jobs is None else jobs.run(title, work, *boxes, shown=is_local)


def paint(
    world: World,
    shape: EditShape,
    mix: Mix,
    *,
    only: BlockMask | None = None,
    clear_inside: bool = False,
    is_local: bool = True,
) -> str:
    """With clear_inside, the mix goes on the faces of the shape's box, and air within them."""
    title, pick = f"filling with {mix.text}", picker(world, mix)
    inside = shape.bounds.grown((-1, -1, -1)) if clear_inside else None

    def ids_for(part: BlockBox, before: Array) -> Array:
        ids = pick(part.size) if only is None else mix.replacing(world.resource(BlockIds), pick(part.size), before)
        if inside is not None and (cleared := inside.overlap(part)) is not None:
            ids = ids.copy()
            ids[cleared.within(part)] = AIR
        return ids if shape.mask is None else only_where(shape.mask(part), ids)

    def work() -> Work:
        yield expected_cost(world, written=shape.parts)
        with EditWriter.open(world, title, is_local) as writer:
            yield from writer.write(shape.parts, ids_for, only=None if only is None else only.by_id)
        if writer.unfitted and not writer.written:
            return f"There is no room for both halves of {mix.text}."
        if only is not None and not writer.written:
            return f"That box has no {only.text}."
        if not writer.changed:
            return f"It is all {mix.text} already."
        if clear_inside:
            return f"Made a hollow box of {mix.text}, which changed {block_count_text(writer.changed)}."
        return f"Filled {block_count_text(writer.changed)} with {mix.text}."

    return start_edit(world, title, work(), shape.bounds, is_local=is_local)


def hollow_out(world: World, shape: EditShape, thickness: int, mix: Mix, is_local: bool = True) -> str:
    """Replaces the solid blocks that lie deeper than thickness under the faces of the box, or any open space."""
    box, pick, states = shape.bounds, picker(world, mix), world.resource(VoxelStore).landscape.states
    is_solid: Array = np.zeros(0, bool)

    def solid_of(ids: Array) -> Array:
        nonlocal is_solid
        if len(is_solid) != len(states):
            is_solid = np.array([state.solid for state in states])
        return is_solid.take(ids)

    def work() -> Work:
        yield expected_cost(world, shape.parts, shape.parts)
        solid = yield from read_box(world, box, solid_of)

        def ids_for(part: BlockBox, before: Array) -> Array:
            around = part.grown((thickness, thickness, thickness))
            known, deep = around.overlap(box) or part, np.zeros(around.size, bool)
            deep[known.within(around)] = solid[known.within(box)]
            for _ in range(thickness):
                deep = _eroded(deep)
            return only_where(deep, pick(part.size))

        with EditWriter.open(world, "hollowing", is_local) as writer:
            yield from writer.write(shape.parts, ids_for)
        if not writer.changed:
            return "Nothing in the selection is thick enough to hollow out."
        return f"Hollowed out {block_count_text(writer.changed)}."

    return start_edit(world, "hollowing", work(), box, is_local=is_local)


def picker(world: World, mix: Mix) -> Callable[[Cell], Array]:
    """Each edit draws anew, and yet the same commands always give the same blocks."""
    jobs = world.try_resource(EditJobs)
    random = np.random.default_rng(0 if jobs is None else jobs.started)
    return lambda size: mix.pick(size, random)


def _eroded(solid: Array) -> Array:
    """For all but the outermost cells, whether they and their six neighbours are solid."""
    kept: Array = solid[1:-1, 1:-1, 1:-1] & solid[:-2, 1:-1, 1:-1] & solid[2:, 1:-1, 1:-1]
    for beside in (solid[1:-1, :-2, 1:-1], solid[1:-1, 2:, 1:-1], solid[1:-1, 1:-1, :-2], solid[1:-1, 1:-1, 2:]):
        kept &= beside
    return kept
