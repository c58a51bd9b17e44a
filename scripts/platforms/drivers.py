"""Other OpenGL drivers. Each is unpacked in the workspace, since installing one would upgrade the system's Mesa."""

import json
from functools import partial
from pathlib import Path

from platforms.comparing import same_screenshot
from platforms.workspace import CheckFailed, Checks, Workspace, x_server

NEWER_MESA = "26.2.3"
_NAME_THE_DRIVER = """
from ecsworld.gpu import device, gl
from ecsworld.window.context import open_window
window = open_window()
print(device.get_string(gl.GL_RENDERER), device.get_string(gl.GL_VERSION))
window.close()
"""


def checks(workspace: Workspace) -> Checks:
    for quality in ("low", "high"):
        yield f"newer Mesa, {quality}", lambda q=quality: _draw(workspace, NEWER_MESA, q, _newer_mesa(workspace))
        yield f"Zink, {quality}", lambda q=quality: _draw(workspace, "zink", q, _zink(workspace))
    with x_server() as display:
        # It gives a context through GLX, but not through EGL.
        softpipe = {"DISPLAY": display, "GALLIUM_DRIVER": "softpipe"}
        yield "softpipe, low", lambda: _draw(workspace, "softpipe", "low", softpipe)


def _draw(workspace: Workspace, name: str, quality: str, variables: dict[str, str]) -> str:
    # Mesa 26 ends with SIGBUS on a shader cache that it shares with Mesa 22.
    cache = {"MESA_SHADER_CACHE_DIR": str(workspace.folder / "drivers" / f"shaders-{name}")}
    python = partial(workspace.python, variables=variables | cache)
    if name not in (driver := python("-c", _NAME_THE_DRIVER).strip()):
        raise CheckFailed(f"The driver in use is {driver}, not {name}.")
    return f"{same_screenshot(workspace, python, name, quality)} on {driver}"


def _newer_mesa(workspace: Workspace) -> dict[str, str]:
    home = workspace.conda_environment("drivers/mesa", "linux-64", f"mesalib={NEWER_MESA}")
    manifest = _write_manifest(home / "egl.json", home / "lib" / "libEGL_mesa.so.0")
    return {"__EGL_VENDOR_LIBRARY_FILENAMES": manifest}


def _zink(workspace: Workspace) -> dict[str, str]:
    """OpenGL on Vulkan, which is in turn done in software. Debian 12's lavapipe crashes as it inlines uniforms."""
    home = workspace.conda_environment("drivers/vulkan", "linux-64", f"mesa-lavapipe={NEWER_MESA}", "libvulkan-loader")
    libraries = home / "lib"
    return {
        "VK_ICD_FILENAMES": _write_manifest(home / "vulkan.json", libraries / "libvulkan_lvp.so", api_version="1.3.0"),
        "LD_LIBRARY_PATH": str(libraries),
        "LIBGL_ALWAYS_SOFTWARE": "1",
        "GALLIUM_DRIVER": "zink",
    }


def _write_manifest(path: Path, library: Path, **more: str) -> str:
    """It tells the system's loader where a driver is."""
    manifest = {"file_format_version": "1.0.0", "ICD": {"library_path": str(library), **more}}
    path.write_text(json.dumps(manifest), encoding="utf-8")
    return str(path)
