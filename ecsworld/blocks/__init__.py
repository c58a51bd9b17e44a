"""The world of blocks, as the part "voxels" gives it to the game. The arrays and kernels are in ecsworld.voxel.

api.py defines kinds of block, voxels.py reads and writes cells, and terrains.py registers generators. chunk_map.py says
which chunks are loaded.
"""
