"""Collision detection and movement, with no GL and no ECS.

- Against blocks: `sweep.py` moves a box among boxes, and `rays.py` steps a ray through the grid.
- Against meshes: start at `shapes.py`, which queries the trees of `bvh.py` through `tracing.py` and `triangles.py`.
- Against both: `walking.py` is the character controller, and `depenetration.py` frees a stuck body.
- Around those: `spatial_hash.py` is the broad phase, and `matrices.py` computes world matrices.
"""
