"""What the land's shadows cost at dusk: the whole frame at `low`, the main thread, and a worker."""

import argparse
import random
import statistics
import time

import numpy as np
from harness import Subject, engine_only, machine

from ecsworld import Daytime
from ecsworld.horizon.shadows import ShadowCasting
from ecsworld.horizon.view import HorizonView
from ecsworld.launch import Launch
from ecsworld.render.programs import Programs
from ecsworld.systems.horizon.shadows import BLEND_SECONDS
from ecsworld.voxel.horizon.shadow_heights import cast_shadows


def whole_frames(subject: Subject, rounds: int) -> None:
    """In turns, and by CPU time, since the difference is smaller than a busy machine's noise."""
    programs, ratios = subject.world.resource(Programs), []
    use = programs.use

    def frame(shadows: bool) -> float:
        def use_variant(name: str) -> object:
            programs.land_shadows = shadows
            return use(name)

        vars(programs)["use"] = use_variant
        began = time.process_time()
        subject.measure(1, turn=0, finish=True)
        return time.process_time() - began

    for _ in range(rounds):
        # In a fixed order, work that comes every few frames would always fall to one side.
        seconds = {shadows: frame(shadows) for shadows in random.sample((True, False), 2)}
        ratios.append(seconds[True] / seconds[False])
    del vars(programs)["use"]
    print(f"Whole frame: {statistics.median(ratios):.3f} times that of shaders without them")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--horizon", type=int, default=4096)
    options = parser.parse_args()
    subject = Subject(Launch(radius=8, quality="low", horizon=options.horizon, hours=17.0))
    clock = subject.world.resource(Daytime)
    clock.stopped = True
    print(machine())
    subject.load()
    subject.measure(30, turn=0)  # The shadows are cast and blended in.
    whole_frames(subject, options.rounds)

    clock.stopped = False
    subject.forget()
    with engine_only():
        subject.measure(600)
    print(f"Main thread, as the sun moves: {subject.spent_in('horizon_shadows'):.3f} ms a frame")

    casting = subject.world.resource(ShadowCasting)
    tiles = {key: casting.heights[key] for key in subject.world.resource(HorizonView).shown}
    assert casting.inputs is not None
    began = time.thread_time()
    for _ in range(10):
        cast_shadows(tiles, casting.inputs.center, np.array(casting.inputs.light), casting.latest)
    print(f"A worker: {100 * (time.thread_time() - began):.1f} ms, every {BLEND_SECONDS} s")
    subject.run.close()


if __name__ == "__main__":
    main()
