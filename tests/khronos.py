"""Runs the Khronos glTF validator."""

import os
import shutil
import subprocess

import pytest
from support import PATIENCE, ROOT

VALIDATOR = "gltf-validator@2.0.0-dev.3.10"


def validate(files, folder, user_environment):
    """Installs it in a folder, or skips the test if that cannot be done. Returns the finished process."""
    node, npm = shutil.which("node"), shutil.which("npm")
    if node is None or npm is None:
        pytest.skip("Node.js is not installed")
    options = {"capture_output": True, "encoding": "utf-8", "timeout": PATIENCE, "cwd": folder}
    install = [npm, "install", "--prefix", folder, "--no-audit", "--ignore-scripts", "--fetch-retries=0", VALIDATOR]
    if subprocess.run(install, env=user_environment, check=False, **options).returncode:
        pytest.skip("npm could not fetch the validator")
    variables = os.environ | {"NODE_PATH": str(folder / "node_modules")}
    return subprocess.run([node, ROOT / "scripts" / "validate_gltf.js", *files], env=variables, check=False, **options)
