"""Draws the inside of the block that the eye is in. Its faces point away or are not meshed, so it would be unseen."""

from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.voxels import Voxels
from ecsworld.ecs.world import World
from ecsworld.gpu.state import set_state
from ecsworld.maths import Vec3, to_cell
from ecsworld.render.chunks.see_through import sees_through_blocks
from ecsworld.render.chunks.voxel_pass import VoxelPass
from ecsworld.render.programs import Programs
from ecsworld.render.targets import Targets
from ecsworld.voxel.layout import MAX_LIGHT
from ecsworld.voxel.storage.store import VoxelStore

MIN_BRIGHTNESS = 0.14
_OPAQUE, _CUT_OUT, _BLENDED = (0.0, 1.0), (1024.0, -511.0), (1.0, 0.0)


def opacity_of(draw: str) -> tuple[float, float]:
    """The shader's `opacity` uniform, for a block's draw mode."""
    return {"opaque": _OPAQUE, "blended": _BLENDED}.get(draw, _CUT_OUT)


def draw_block_interior(world: World, eye: Vec3) -> None:
    store, cell = world.try_resource(VoxelStore), to_cell(eye)
    if store is None or not (block := store.loaded_block(*cell)) or sees_through_blocks(world, eye):
        return
    blocks, place = world.resource(BlockIds), eye - Vec3(*cell)
    state = blocks.states[block]
    if state.type.shape in ("liquid", "plant"):
        return
    for number, box in enumerate(state.outline):
        if all(box[axis] <= place[axis] < box[axis + 3] for axis in range(3)):
            faces = sorted(state.faces[6 * number : 6 * number + 6], key=lambda face: face.direction)
            layers, draw = [blocks.layers[face.texture] for face in faces], state.type.draw
            world.resource(VoxelPass).bind_textures()
            program = world.resource(Programs).use("block_interior")
            program.set("low", *box[:3])
            program.set("high", *box[3:])
            program.set("eye", *place)
            program.set("low_layers", *layers[::2])
            program.set("high_layers", *layers[1::2])
            program.set("levels", *(level / MAX_LIGHT for level in world.resource(Voxels).light(cell)))
            program.set("min_brightness", 1.0 if faces[0].glow else MIN_BRIGHTNESS * (draw == "opaque"))
            program.set("opacity", *opacity_of(draw))
            # It lies on the near plane, so its depth hides whatever is drawn later.
            set_state(depth="test" if draw == "blended" else "write", blend="over")
            world.resource(Targets).draw_generated()
            return
