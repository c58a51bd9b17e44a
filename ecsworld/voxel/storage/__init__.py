"""The loaded chunks and their edits. Start at `store.py`: every block is read and written through `VoxelStore`."""
