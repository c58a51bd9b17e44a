"""`ecsworld export`: makes a folder that runs with no Python."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console
from rich.progress import Progress, TaskID, TimeElapsedColumn

from ecsworld.errors import EcsworldError, printable
from ecsworld.export.destination import ExportFolder
from ecsworld.export.freezing import require_pyinstaller
from ecsworld.export.gathering import Contents, gather
from ecsworld.export.layout import Layout
from ecsworld.export.manifest import GAME, INTERNAL
from ecsworld.export.trial import check_setup, game_launch

_MB = 10**6


def run_export(scene: Path, output: Path, plugins: Sequence[Path], include: Sequence[Path]) -> None:
    require_pyinstaller()
    try:
        destination = ExportFolder(output)
        contents = gather(scene, plugins, include)
        destination.refuse_to_replace(contents.files)
        check_setup(game_launch(scene, [*contents.plugins, *contents.entry_points]))
        layout = Layout(contents)
        _list(contents)
        # It imports numba, which waits until the cheap checks are made.
        from ecsworld.export.building import build_export

        with _progress_bars() as report:
            build_export(contents, layout, destination, report)
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error
        raise EcsworldError(f"The export failed, and {output} is as it was. {cause}.") from error
    _warn_of_paths(destination.path / INTERNAL / GAME, layout, contents)
    size = sum(path.lstat().st_size for path in destination.path.rglob("*") if not path.is_dir())
    print(printable(f"Exported {size / _MB:.0f} MB to {output}. To play it, run {output / destination.program}"))


def _list(contents: Contents) -> None:
    print("The game's files:")
    for file in sorted(contents.files):
        print(printable(f"  {_shown(file)}"))
    modules = {name.partition(".")[0] for name in (*contents.imports, *(it.module for it in contents.entry_points))}
    if modules := modules - {"ecsworld", "__future__"}:
        print(printable(f"Its plugins import: {', '.join(sorted(modules))}"))
    if left_out := {path: why for path, why in contents.left_out.items() if path.name != "__pycache__"}:
        print("Left out:")
        for path, why in sorted(left_out.items()):
            print(printable(f"  {_shown(path)}: {why}"))
    sys.stdout.flush()


def _shown(path: Path) -> Path:
    return path.relative_to(cwd) if path.is_relative_to(cwd := Path.cwd().resolve()) else path


@contextmanager
def _progress_bars() -> Iterator[Callable[[str, float], None]]:
    columns = *Progress.get_default_columns()[:-1], TimeElapsedColumn()
    steps: dict[str, TaskID] = {}

    def report(step: str, done: float) -> None:
        if step not in steps:
            steps[step] = progress.add_task(step, total=1)
        progress.update(steps[step], completed=done)

    with Progress(*columns, console=Console(stderr=True)) as progress:
        yield report


def _warn_of_paths(game: Path, layout: Layout, contents: Contents) -> None:
    """Those in comments, and in models, cannot be rewritten."""
    folders = [folder for folder in (Path.home(), contents.scene.path.parent) if len(folder.parts) > 1]
    spellings = {
        os.fsencode(f"{text}{slash}") for it in folders for text, slash in ((it, os.sep), (it.as_posix(), "/"))
    }
    for place, file in sorted(layout.places.items()):
        data = (game / place).read_bytes()
        if any(spelling in data for spelling in spellings):
            print(printable(f"warning: {_shown(file)} holds a path of this computer."), file=sys.stderr)
