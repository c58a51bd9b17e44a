"""Post-processing: ambient occlusion, bloom and tone mapping."""

from itertools import pairwise

from ecsworld.ecs.world import World
from ecsworld.gpu.state import set_state
from ecsworld.render.graphics import Graphics
from ecsworld.render.hooks import DrawHooks
from ecsworld.render.programs import UNITS, Programs
from ecsworld.render.targets import Targets

BLOOM_THRESHOLD = 1.0


def apply_ambient_occlusion(targets: Targets, programs: Programs) -> None:
    """Applies ambient occlusion to the opaque world, and leaves a copy of that world for water to read."""
    set_state()
    targets.scene.copy_to(targets.resolved, depth=True)
    targets.resolved.color.bind(UNITS["scene_color"])
    targets.resolved.depth.bind(UNITS["scene_depth"])
    targets.occlusion.bind()
    programs.use("occlusion")
    targets.draw_generated()

    targets.scene.bind()
    set_state(blend="multiply")
    targets.occlusion.color.bind(UNITS["source"])
    programs.use("occlusion_blur")
    targets.draw_generated()


def finish_picture(world: World) -> None:
    """Resolves the scene to the output, and runs the plugins' effects. It may run twice in a frame, with the same
    result.
    """
    _resolve(world.resource(Targets), world.resource(Programs), world.resource(Graphics))
    for effect in world.resource(DrawHooks).effects:
        effect()


def _resolve(targets: Targets, programs: Programs, graphics: Graphics) -> None:
    set_state(srgb=False)
    if not graphics.level.fine:
        if targets.scene is not targets.output:
            targets.scene.copy_to(targets.output)
        return
    targets.scene.copy_to(targets.resolved)
    program = programs.use("bloom")
    program.set("spread", 1.0)
    for step, (source, target) in enumerate(pairwise([targets.resolved, *targets.bloom])):
        program.set("threshold", 0.0 if step else BLOOM_THRESHOLD)
        source.color.bind(UNITS["source"])
        target.bind()
        targets.draw_generated()
    set_state(blend="add", srgb=False)
    program.set("spread", 0.8)
    for source, target in pairwise(reversed(targets.bloom)):
        source.color.bind(UNITS["source"])
        target.bind()
        targets.draw_generated()

    set_state(srgb=False)
    targets.bloom[0].color.bind(UNITS["source"])
    targets.resolved.color.bind(UNITS["scene_color"])
    targets.output.bind()
    programs.use("finish")
    targets.draw_generated()
