"""Collision detection, with no GL and no ECS.

- Against blocks: `rays.py` steps a ray through the grid, and `depenetration.py` frees a buried body.
- Against meshes: start at `shapes.py`, which queries the trees of `bvh.py` through `tracing.py` and `triangles.py`.
- Around those: `spatial_hash.py` is the broad phase, and `matrices.py` computes world matrices.
"""
