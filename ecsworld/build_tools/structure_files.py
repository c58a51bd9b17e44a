"""Importing a file into a player's clipboard, and exporting it. Each is a job that waits for a worker."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

from ecsworld.blocks.ids import BlockIds
from ecsworld.build_tools.clipboard import ClipboardData, clipboard_of, region_in
from ecsworld.build_tools.limits import require_size
from ecsworld.components.build_tools import BlockClipboard
from ecsworld.core.time import Time
from ecsworld.core.workers import MODEL, Workers
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError, EcsworldError, printable
from ecsworld.files.storing import create_file, write_file
from ecsworld.history.boxes import BlockBox
from ecsworld.history.jobs import COST_AT_ONCE, Work
from ecsworld.history.slices import WAITING, Slices
from ecsworld.voxel.block_types.state_text import parse_state
from ecsworld.voxel.layout import HEIGHT
from ecsworld.voxel.region import palette_ids, region_of, structure_blocks
from ecsworld.voxel.structures.converting.blocks import StructureBlocks
from ecsworld.voxel.structures.structure import Progress

T = TypeVar("T")

_COST = COST_AT_ONCE + 1
"""Even a small file may take long, so it is never read inside a frame."""
_LISTED = 3


def import_file(world: World, player: Entity, path: Path, advice: str) -> Work:
    """advice says how to paste it."""
    blocks = yield from _on_worker(world, partial(_load, path))
    if not world.alive(player):
        raise BadValueError("The player whose clipboard it was has gone.")
    ids, substitutes = world.resource(BlockIds), dict(blocks.substitutes)
    loaded = region_of(blocks)
    # By their keys, since a plugin's block may have taken a built-in's plain name.
    loaded.palette = [state.saved_text if (state := blocks.state_of(text)) else text for text in blocks.palette]
    numbers = palette_ids(loaded, ids.id).tolist()
    for text, number in zip(blocks.palette, numbers, strict=True):
        if (name := parse_state(text)[0]) in blocks.stand_ins and not ids.ids_of(name):
            substitutes[name] = ids.states[number].type.name
    region = region_in(world, blocks.cells, numbers)
    region.substitutes = substitutes
    world.remove(player, ClipboardData)
    world.add(player, BlockClipboard(region))
    size = "{:,} x {:,} x {:,}".format(*region.size)
    lines = f"Imported {printable(path.name)} to the clipboard: {size} blocks.", _too_large(region.size) or advice
    return " ".join(filter(None, [*lines, _substitutes_text(substitutes)]))


def export_file(world: World, player: Entity, path: Path) -> Work:
    region, data = clipboard_of(world, player)
    kept = yield from _on_worker(world, partial(_save, structure_blocks(region), path))
    old = f" The file that was there is now {printable(kept.name)}." if kept else ""
    left_out = " It holds the blocks, but not signs' text or other block data." if data.entities else ""
    return f"Exported the clipboard to {printable(str(path))}.{old}{left_out}"


def _on_worker(world: World, work: Callable[[Progress], T]) -> Slices[T]:
    """In lockstep it waits for the worker, so the command answers at once."""
    yield 0 if world.resource(Time).lockstep else _COST
    workers, shares, spent = world.resource(Workers), [0.0], 0
    job = workers.submit(MODEL, partial(work, partial(shares.__setitem__, 0)))
    while not workers.is_done(job):
        if (step := int(shares[0] * _COST) - spent) > 0:
            spent += step
            yield step
        yield WAITING
    try:
        return job.result()
    except MemoryError:
        raise EcsworldError("There is not enough memory for that structure.") from None


def _load(path: Path, progress: Progress) -> StructureBlocks:
    from ecsworld.voxel.structures.converting.loading import (
        load_blocks,  # It imports nbtlib, which no frame should wait for.
    )

    return load_blocks(path, progress)


def _save(blocks: StructureBlocks, path: Path, progress: Progress) -> Path | None:
    """Returns where the file that it replaced is kept."""
    from ecsworld.voxel.structures.converting.saving import encode

    data, kept = encode(blocks, path, progress), None
    try:
        if os.path.isfile(path):  # noqa: PTH113 - Path's raises for a long name
            kept = create_file(path.with_stem(f"{path.stem}-old"), path.read_bytes())
    except OSError as error:
        raise EcsworldError(f"Cannot keep a copy of {path}, so it was not replaced: {error.strerror}.") from error
    try:
        write_file(path, data)
    except EcsworldError:
        if kept is not None:
            kept.unlink()
        raise
    return kept


def _too_large(size: tuple[int, int, int]) -> str:
    try:
        require_size(BlockBox.sized((0, 0, 0), size))
    except BadValueError:
        return "That is too large to paste, but /export takes it."
    return f"That is too tall to paste: the world is {HEIGHT} high." if size[1] > HEIGHT else ""


def _substitutes_text(substitutes: Mapping[str, str]) -> str:
    if not (count := len(substitutes)):
        return ""
    pairs = [f"{ours} for {name.removeprefix('minecraft:'):.60}" for name, ours in substitutes.items()]
    more = f", and {count - _LISTED:,} more, which `ecsworld inspect` lists" * (count > _LISTED)
    return printable(f"{count:,} substitute{'s' * (count > 1)}: {', '.join(pairs[:_LISTED])}{more}.")
