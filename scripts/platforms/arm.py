"""Linux's Python for 64-bit ARM, under qemu."""

from platforms.comparing import same_chunks
from platforms.workspace import Checks, Workspace, run, tool

VERSION = "3.11"
WHEELS = ("manylinux_2_28_aarch64", "manylinux_2_27_aarch64", "manylinux2014_aarch64")


def checks(workspace: Workspace) -> Checks:
    qemu = tool("qemu-aarch64-static")
    packages = f"python={VERSION}", "sysroot_linux-aarch64=2.28", "libstdcxx"
    home = workspace.conda_environment("arm/python", "linux-aarch64", *packages)
    workspace.install(home / "lib" / f"python{VERSION}" / "site-packages", VERSION, WHEELS)
    emulated = qemu, "-cpu", "cortex-a72", "-L", home / "aarch64-conda-linux-gnu" / "sysroot"
    variables = {
        "ECSWORLD_CACHE_DIR": str(workspace.folder / "arm" / "cache"),
        "ECSWORLD_HOME": str(workspace.empty_folder("arm/home")),
    }

    def python(*arguments: object) -> str:
        return run(*emulated, home / "bin" / f"python{VERSION}", "-P", *arguments, variables=variables)

    yield "terrain", lambda: same_chunks(workspace, python, "linux-aarch64")
