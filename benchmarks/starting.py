"""How long --help takes, and the very first start, which compiles the kernels. It needs Linux and Xvfb."""

import os
import statistics
import subprocess
import sys
import tempfile
import timeit

from harness import processor
from versus.engines import Ecsworld, View


def main() -> None:
    print(processor())
    command = [sys.executable, "-m", "ecsworld", "--help"]
    times = timeit.repeat(lambda: subprocess.run(command, check=True, capture_output=True), number=1, repeat=9)
    print(f"--help: {statistics.median(times):.2f} s")
    with tempfile.TemporaryDirectory() as empty:
        os.environ["ECSWORLD_CACHE_DIR"] = os.environ["MESA_SHADER_CACHE_DIR"] = empty
        with Ecsworld(View(128, (1280, 720), shadows=False), drawing=True) as game:
            print(f"First start to terrain on screen: {game.first_terrain().time - game.began:.1f} s")


if __name__ == "__main__":
    main()
