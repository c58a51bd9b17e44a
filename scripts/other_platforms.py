"""Runs the game as on Windows, on ARM and on other OpenGL drivers, from Debian on x86-64.

    python scripts/other_platforms.py [--folder DIR] [--only PART]... [--no-tests] [PYTEST ARGS]

windows         Windows' Python under Wine: the terrain, a screenshot, a window, a save, and the tests
arm             Linux's Python for ARM under qemu: the terrain, its light and its meshes
drivers         Screenshots from a newer Mesa, Zink and softpipe
export          An exported game, read-only and with no Python or project, also on an older processor under qemu
windows-export  The same, exported and played under Wine

Each result is compared with this machine's. It needs micromamba, and:

    sudo apt-get install --no-install-recommends wine wine64 qemu-user-static xvfb xdotool binutils bubblewrap
"""

import argparse
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from platforms import arm, drivers, exporting, windows
from platforms.workspace import CheckFailed, Workspace

PARTS = {
    "windows": windows.checks,
    "arm": arm.checks,
    "drivers": drivers.checks,
    "export": exporting.linux_checks,
    "windows-export": exporting.windows_checks,
}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("--folder", type=Path, help="work here, and keep the downloads, kernels and pictures")
    parser.add_argument("--only", action="append", choices=PARTS, help="run this part; repeatable")
    parser.add_argument("--no-tests", action="store_true", help="leave out the tests under Wine, which take longest")
    options, for_pytest = parser.parse_known_args()
    if not sys.platform.startswith("linux"):
        sys.exit("This needs Linux. Elsewhere, run: python scripts/start.py test")
    with ExitStack() as cleanup:
        folder = options.folder or Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="ecsworld-")))
        workspace = Workspace(folder.resolve(), None if options.no_tests else for_pytest)
        failures = [failure for part in options.only or PARTS for failure in run_part(part, workspace)]
    print(f"Failed: {', '.join(failures)}" if failures else "All passed.")
    return bool(failures)


def run_part(part: str, workspace: Workspace) -> list[str]:
    """Returns the names of the checks that failed. One that fails does not stop the next."""
    failures = []
    try:
        for name, check in PARTS[part](workspace):
            try:
                print(f"ok      {part} {name}: {check()}", flush=True)
            except CheckFailed as error:
                print(f"FAILED  {part} {name}: {error}", flush=True)
                failures.append(f"{part} {name}")
    except CheckFailed as error:
        print(f"FAILED  {part} could not be set up: {error}", flush=True)
        failures.append(part)
    return failures


if __name__ == "__main__":
    sys.exit(main())
