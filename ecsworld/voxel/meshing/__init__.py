"""Lights a chunk and turns it into quads, in one kernel call. Start at `builder.py`, which runs these in order:

1. `light.py`         flood-fills sky light and block light, from the blocks of the nine chunks around
2. `caves.py`         records what is underground, for closing caves at the edge of the view
3. `mesher.py`        writes each sub-chunk's quads: `faces.py` finds the visible faces, `smooth_light.py` lights
                      their corners, and `liquid_faces.py` shapes liquids
4. `connectivity.py`  records which sides of each sub-chunk are joined by open space, for culling

`wall_light.py` adds the walls of props: before the flood, and after the mesher.

The mesher works on a padded sub-chunk: 18 x 18 x 18 cells, flat, with one layer from each neighbour. It writes quads of
16 bytes, whose bits `voxel/layout.py` lists. Each sub-chunk's quads get a digest, so that only changed ones are
uploaded.
"""
