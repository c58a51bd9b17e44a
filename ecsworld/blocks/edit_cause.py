"""Attributes block writes to one of the player's edits, so that undo reverts them with it."""

from collections.abc import Iterator
from contextlib import contextmanager

from ecsworld.voxel.storage.store import VoxelStore


@contextmanager
def cause_scope(store: VoxelStore) -> Iterator[None]:
    """Restores store.cause on leaving: a cause that is set inside applies to no later write."""
    outer = store.cause
    try:
        yield
    finally:
        store.cause = outer
