"""Checks that installing ecsworld needs no compiler, on each platform and Python that numba has a wheel for.

    python scripts/check_wheels.py

It resolves the newest versions that pyproject.toml allows, as `pip install` does, and the pins in constraints.txt, as
start.py does. Every package must have a wheel. It needs the network, and uv: pip would evaluate the markers for this
computer, and not for the one asked about.
"""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
PLATFORMS = {
    "Windows x86-64": "x86_64-pc-windows-msvc",
    "Windows ARM": "aarch64-pc-windows-msvc",
    "macOS Intel": "x86_64-apple-darwin",
    "macOS Apple silicon": "aarch64-apple-darwin",
    "Linux x86-64": "x86_64-manylinux_2_28",
    "Linux ARM": "aarch64-manylinux_2_28",
}
INSTALLS = {
    "newest": ("--extra=codecs", "--extra=export"),
    "pinned": ("--extra=codecs", "--extra=export", "--extra=dev", "--constraints=constraints.txt"),
}
OPTIONAL = {"dracopy": "Draco", "meshopt": "meshopt", "opengl-basisu": "KTX2", "rapier3d": "rigid bodies"}


def main() -> int:
    if sys.argv[1:]:
        sys.exit(__doc__)
    if not shutil.which("uv"):
        sys.exit("This check needs uv on PATH.")
    faults: list[str] = []
    print(f"| Platform | {' | '.join(PYTHONS)} |\n|{'---|' * (1 + len(PYTHONS))}")
    for platform in PLATFORMS:
        print(f"| {platform} | {' | '.join(check(platform, python, faults) for python in PYTHONS)} |", flush=True)
    print(*faults, sep="\n", file=sys.stderr)
    return 1 if faults else 0


def check(platform: str, python: str, faults: list[str]) -> str:
    """Returns the table's cell, and adds to faults."""
    numba = resolve(platform, python, "-", "--only-binary=:all:", "--prerelease=disallow", requirements="numba")
    if numba.returncode and "No solution found" in numba.stderr:
        return "no numba"
    found, names = [], set()
    for install, options in INSTALLS.items():
        result = resolve(platform, python, "pyproject.toml", *options)
        if result.returncode:
            found.append(f"{install}: {result.stderr.strip()}")
            continue
        # The lock lists only the wheels that suit the platform.
        for package in tomllib.loads(result.stdout)["packages"]:
            names.add(package["name"])
            if not package.get("wheels"):
                found.append(f"{install}: {package['name']} {package['version']} has no wheel")
    faults += [f"{platform}, Python {python}, {fault}" for fault in found]
    absent = [feature for name, feature in OPTIONAL.items() if name not in names]
    return "FAILS" if found else f"without {', '.join(absent)}" if absent else "yes"


def resolve(platform: str, python: str, *arguments: str, requirements: str = "") -> subprocess.CompletedProcess[str]:
    target = f"--python={sys.executable}", f"--python-platform={PLATFORMS[platform]}", f"--python-version={python}"
    command = "uv", "pip", "compile", "--quiet", "--format=pylock.toml", *target, *arguments
    return subprocess.run(command, input=requirements, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)


if __name__ == "__main__":
    sys.exit(main())
