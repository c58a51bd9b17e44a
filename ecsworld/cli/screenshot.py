"""ecsworld screenshot"""

from pathlib import Path

from ecsworld.components import Player, Transform
from ecsworld.images import write_png
from ecsworld.launch import Launch, build_app
from ecsworld.maths import Vec3
from ecsworld.offscreen import Offscreen
from ecsworld.resources.faults import Faults


def run_screenshot(launch: Launch, output: Path, eye: Vec3 | None, look_at: Vec3 | None) -> None:
    app = build_app(launch, lockstep=True)
    faults = app.resource(Faults)
    faults.fatal = True
    with Offscreen(app) as run:
        if eye is not None or look_at is not None:
            world, player = run.app.world, run.player()
            feet = world.get(player, Transform).position
            run.teleport(feet if eye is None else eye - Vec3(0, world.get(player, Player).eye_height, 0), look_at)
        run.settle()
        faults.check()
        write_png(run.picture(), output)
    print(output)
