"""Plays the game in a window for a long time, and fails if anything goes wrong or keeps growing.

    python scripts/soak.py [--minutes 20] [--seed N]

Each round does everything once, checks that it took effect, and comes back to the same resting state to be measured.
It needs Linux. With no display it starts Xvfb; on a desktop, leave its window alone.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from soaking.driver import Driver
from soaking.judging import FEWEST_ROUNDS, leaks
from soaking.project import Project

from ecsworld.cli.play import run_play
from ecsworld.launch import Launch


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--minutes", type=float, default=20, help=f"it plays at least {FEWEST_ROUNDS} rounds")
    parser.add_argument("--seed", type=int, default=0, help="for the choice of places and actions")
    parser.add_argument("--radius", type=int, default=8, help="at rest, in chunks")
    parser.add_argument("--horizon", type=int, default=0, help="in blocks")
    parser.add_argument("--width", type=int, default=640, help="of the window at rest, in pixels")
    parser.add_argument("--travel", action="store_true", help="also go to another world and back in each round")
    parser.add_argument("--leak", action="store_true", help="plant a leak of every kind, to see the check fail")
    options = parser.parse_args()
    if not sys.platform.startswith("linux"):
        sys.exit("This measures through /proc, so it needs Linux.")
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="ecsworld-soak-")))
        # It keeps off the user's settings, worlds and speakers.
        os.environ.update(ECSWORLD_HOME=str(folder), PULSE_SERVER=f"unix:{folder}/none", ALSA_CONFIG_PATH=os.devnull)
        # Mesa's drawing threads keep deleted textures for a while, which would blur the figures by 100 MB.
        os.environ.setdefault("LP_NUM_THREADS", "0")
        if not os.environ.get("DISPLAY"):
            os.environ["DISPLAY"] = start_display(cleanup)
        project, size = Project(folder), (options.width, options.width * 9 // 16)
        driver = Driver(project, options, size)
        plugins = [project.plugin, driver.setup]
        launch = Launch(
            None,
            options.radius,
            "low",
            size,
            plugins,
            scene=project.scene,
            world=project.world,
            personal=True,
            horizon=options.horizon,
        )
        run_play(launch, None)
    problems = driver.problems or (leaks(driver.samples) if driver.finished else ["The game was closed early."])
    print("\n".join(problems) or f"{len(driver.samples)} rounds: no fault, and everything levels off.")
    return bool(problems)


def start_display(cleanup: ExitStack) -> str:
    if not shutil.which("Xvfb"):
        sys.exit("There is no display, and Xvfb is not installed. On Debian or Ubuntu, install xvfb.")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"]
    server = cleanup.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
    cleanup.callback(server.terminate)
    return f":{int(server.stdout.readline())}"


if __name__ == "__main__":
    sys.exit(main())
