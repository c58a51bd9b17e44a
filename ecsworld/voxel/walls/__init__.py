"""Turns the triangles of walls, which need not lie on the grid, into what the light flood and the shaders understand.

1. `tracing.py`      divides each cell into 8 x 8 x 8 points, and closes each link between two points that a triangle
                     crosses. That is watertight for any closed surface, however thin or turned.
2. `regions.py`      finds the regions that this cuts a cell into. The cell's light is that of one of them, its own.
                     Every other gets an owner: a cell nearby, on its side of the wall. A side of a cell is closed if
                     the own regions do not meet there. Where only other regions meet, as in a narrow window of a thick
                     wall, a passage joins their owners.
3. `chunk_walls.py`  runs those for a chunk, and holds the result.

The flood uses the closed sides and the passages. A surface takes its light from the owner of the point before it, so
the two sides of a wall differ though they lie in one cell.
"""
