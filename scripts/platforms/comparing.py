"""Compares another platform's chunks and pictures with this machine's."""

from collections.abc import Callable
from itertools import zip_longest
from pathlib import Path

import numpy as np
from PIL import Image

from platforms.workspace import CheckFailed, Workspace

SMALL = ("--size", "320x180", "--radius", "3", "--horizon", "512")
VISIBLE_STEP = 24
"""A difference in a colour channel, out of 255, that drivers' rounding and filtering stay under."""
MOST_DIFFERENT = 0.02
"""The share of the pixels that may differ by more. Drivers disagree about edges."""

Python = Callable[..., str]


def same_chunks(workspace: Workspace, python: Python, platform: str) -> str:
    script = workspace.source / "scripts" / "platforms" / "chunk_hashes.py"
    _, *expected = workspace.python(script).splitlines()
    ran_on, *found = python(script).splitlines()
    if ran_on != platform:
        raise CheckFailed(f"It ran on {ran_on}, not {platform}.")
    if wrong := [f"here  {ours}\nthere {theirs}" for ours, theirs in zip_longest(expected, found) if ours != theirs]:
        raise CheckFailed("\n".join(["These differ:", *wrong]))
    return f"blocks, light and meshes are identical in {len(found)} places"


def same_screenshot(workspace: Workspace, python: Python, name: str, quality: str) -> str:
    (folder := workspace.folder / "pictures").mkdir(exist_ok=True)
    ours, theirs = folder / f"here-{quality}.png", folder / f"{name}-{quality}.png"
    for run, path in ((workspace.python, ours), (python, theirs)):
        path.unlink(missing_ok=True)
        run("-m", "ecsworld", "screenshot", *SMALL, "--quality", quality, "-o", path)
    return same_picture(ours, theirs)


def same_picture(ours: Path, theirs: Path) -> str:
    with Image.open(ours) as first, Image.open(theirs) as second:
        if first.size != second.size:
            raise CheckFailed(f"{theirs} is of size {second.size}, not {first.size}.")
        steps = np.abs(np.asarray(first.convert("RGB"), int) - np.asarray(second.convert("RGB"), int)).max(axis=2)
    share = (steps > VISIBLE_STEP).mean()
    if share > MOST_DIFFERENT:
        raise CheckFailed(f"{share:.1%} of {theirs} differs from {ours}.")
    return f"{share:.2%} of the pixels differ"
