"""Far land: square tiles of 64 x 64 cells, whose cells double in size with each level of a quadtree.

A tile is sampled from the terrain's own functions into a TileSurface, with no chunk generated. What has been built is
patched into that, and the result is painted and meshed. No tile is stored.
"""
