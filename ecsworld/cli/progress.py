"""The progress bar of a command that may take long."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from ecsworld.voxel.structures.formats.slices import unreported
from ecsworld.voxel.structures.structure import Progress


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    """It shows only on a terminal, and is gone afterwards."""
    if not sys.stderr.isatty():
        yield unreported
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        *(progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeElapsedColumn()),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(title, total=1)
        yield lambda share: bar.update(task, completed=share)
