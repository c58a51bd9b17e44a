"""The voxel library: arrays in, arrays out, with no GL and no ECS. The folders follow a block's way to the screen.

1. `block_types/`  what a block is, and the tables that kernels read
2. `terrain/`      generates a chunk's blocks
3. `storage/`      holds the loaded chunks and their edits
4. `meshing/`      lights a chunk and turns it into quads
5. `visibility/`   culls and sorts the meshes for drawing

A chunk is 16 x 256 x 16 blocks, in sixteen sub-chunks (`section` in code). `layout.py` has the sizes, and `column.py`
the compact form of a chunk.
"""
