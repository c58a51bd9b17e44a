"""Draws voxels. A sub-chunk's mesh is uploaded to tables.py, culled in queue.py and drawn by voxel_pass.py."""
