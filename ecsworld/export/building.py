"""The steps from a game's files to the exported folder."""

import os
import subprocess
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeAlias

from ecsworld.errors import EcsworldError
from ecsworld.export.destination import ExportFolder, files_in
from ecsworld.export.freezing import PROGRAM, freeze
from ecsworld.export.gathering import Contents
from ecsworld.export.layout import Layout
from ecsworld.export.licenses import write_licenses
from ecsworld.export.manifest import GAME, INTERNAL, KERNELS, LICENSES, README
from ecsworld.export.player import TRIAL_FLAG
from ecsworld.export.precompiled import pack_kernels, usable_targets
from ecsworld.export.reporting import LOG, SEE_LOG
from ecsworld.export.slimming import slim
from ecsworld.jit import CACHE_VARIABLE, cache_folder
from ecsworld.paths import HOME_VARIABLE
from ecsworld.warmup import COMPILE_FLAG, KERNEL_GROUPS, LATER_GROUPS

Report: TypeAlias = Callable[[str, float], None]
"""Takes the name of a step, and the fraction of it that is done."""

_MAX_COMPILERS = 4
_TRIAL_SECONDS = 600
_MAX_SHOWN = 3000
_NOT_INHERITED = ("PYTHON", "NUMBA_", "ECSWORLD_")
_README = """\
{name}

To play, start {program}. Nothing needs installing. It needs a graphics driver with OpenGL 3.3.
The folder can be moved. Keep all of it together.

Your saved game is in the folder "worlds" here. Delete that to start afresh:
  Windows  %LOCALAPPDATA%\\{name}
  macOS    ~/Library/Application Support/{name}
  Linux    ~/.local/share/{name}
If the game stops or does not start, {log} in the same place says why.

The folder "{licenses}" has the licences of the software that the game is made with.
"""


def build_export(contents: Contents, layout: Layout, destination: ExportFolder, report: Report) -> None:
    """The destination is touched only once the game has started from the new folder."""
    with tempfile.TemporaryDirectory(prefix="ecsworld-export-", ignore_cleanup_errors=True) as temporary:
        work = Path(temporary).resolve()
        packages = {point.module.partition(".")[0] for point in contents.entry_points}
        built, collected = freeze(
            work, contents.imports, packages, contents.libraries, partial(report, "Collecting Python")
        )
        report("Collecting Python", 1)
        program, internal = built / destination.program, built / INTERNAL
        next(built.glob(f"{PROGRAM}*")).rename(program)
        slim(internal)
        write_licenses(built / LICENSES, collected)
        readme = _README.format(name=destination.name, program=program.name, log=LOG, licenses=LICENSES)
        (built / README).write_text(readme, encoding="utf-8")
        layout.copy_to(internal / GAME)
        manifest = layout.manifest(destination.name)
        manifest.entries = destination.entries
        manifest.licenses = files_in(built / LICENSES)
        manifest.write(internal)
        _add_kernels(program, internal / KERNELS, partial(report, "Compiling kernels"))
        report("Trying the game", 0)
        _try(program, work / "trial")
        destination.install(built)
        report("Trying the game", 1)


def _add_kernels(program: Path, folder: Path, report: Callable[[float], None]) -> None:
    """The program compiles them, so they hold none of the author's paths. They are kept for the next export."""
    targets, kept = usable_targets(), cache_folder() / "exported"
    if not targets:
        raise EcsworldError("Exporting needs a processor with SSE 4.2, since it runs the kernels that it compiles.")
    jobs = [(target, group) for group in KERNEL_GROUPS | LATER_GROUPS for target in targets]

    def compile_group(target: str, group: str) -> None:
        if not any(kept.glob(f"{target}/*/{group}.done")):
            result = _run(program, [COMPILE_FLAG, group], targets[target] | {CACHE_VARIABLE: str(kept / target)})
            if result.returncode:
                raise EcsworldError(f"The exported game could not compile its kernels.\n{_last_words(result)}")

    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_COMPILERS))
    try:
        report(0)
        for done, _ in enumerate(pool.map(lambda job: compile_group(*job), jobs), 1):
            report(done / len(jobs))
    finally:
        pool.shutdown(cancel_futures=True)
    for target in targets:
        pack_kernels(next((kept / target).iterdir()), folder, target, cache_folder().name)


def _try(program: Path, home: Path) -> None:
    variables = {HOME_VARIABLE: str(home), CACHE_VARIABLE: str(home / "cache")}
    before = set(program.parent.rglob("*"))
    try:
        flags = [TRIAL_FLAG, "--radius=1", "--horizon=0", "--size=64x36", "--quality=low"]
        result = _run(program, flags, variables, _TRIAL_SECONDS)
    except subprocess.TimeoutExpired:
        raise EcsworldError("The exported game hung in its first ticks, so nothing was written.") from None
    if result.returncode:
        raise EcsworldError(
            f"The exported game does not start, so nothing was written.\n{_last_words(result)}\n"
            "If it misses a file, name that with --include PATH."
        )
    for path in sorted(set(program.parent.rglob("*")) - before, reverse=True):  # What a plugin wrote meanwhile.
        path.rmdir() if path.is_dir() else path.unlink()


def _last_words(result: subprocess.CompletedProcess[str]) -> str:
    said = result.stdout.partition(SEE_LOG)[0].strip()  # That log goes with the work folder.
    return said[-_MAX_SHOWN:] or f"It ended with status {result.returncode}."


def _run(
    program: Path, arguments: list[str], variables: dict[str, str], seconds: float | None = None
) -> subprocess.CompletedProcess[str]:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(_NOT_INHERITED)}
    return subprocess.run(
        [program, *arguments],
        cwd=program.parent.parent,
        env=inherited | variables,
        input="",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        timeout=seconds,
        check=False,
    )
