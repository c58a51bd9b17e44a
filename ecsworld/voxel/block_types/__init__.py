"""Block types: from a definition, to its states, to the tables that kernels read.

`definitions.py` validates a block's keys into a `BlockType`, `states.py` makes each of its states, with the faces and
collision boxes from `geometry.py`, and `flattening.py` lays those out for the mesher. `built_in.py` reads the built-in
blocks from `assets/`.

To add a block shape:

1. Write a function in `forms.py` that gives its boxes, facing north, and add a row for it to `SHAPES` in `shapes.py`.
   That is all that it takes for it to be meshed, lit, hit and collided with.
2. If it has states of a new kind: choose them on placing in `placement.py`, turn them in `turning.py`, and if they
   depend on its neighbours, see `voxel/joining`.
3. Add it to `Shape` in `blocks/api.py`, and list it in `docs/blocks.md`.
4. Only if it is not made of boxes: give its faces in `states.py`, as a plant's are. A quad faces one of the eight
   directions in `voxel/layout.py`; any other needs a change there and in `shaders/quad.glsl`.
"""
