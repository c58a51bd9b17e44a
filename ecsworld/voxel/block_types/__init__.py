"""Block types: from a definition, to its states, to the tables that kernels read.

`definitions.py` validates a block's keys into a `BlockType`, `states.py` builds the faces and collision boxes of each
of its states, and `table.py` flattens those for the mesher. The built-in blocks are in `assets/blocks.toml`.

To add a block shape:

1. Add a row to `SHAPES` in `shapes.py`. For a shape made of boxes, such as a carpet or a post, that is all the code
   it takes: `Blocks.add` and `blocks.toml` accept it, and it is meshed, lit, hit and collided with by its boxes.
2. List it under `shape` in `docs/blocks.md`.
3. Only if it is not made of boxes: build its faces in `_state` in `states.py`, as a plant's are. A quad faces one of
   the eight directions in `voxel/layout.py`; any other needs a change there and in `shaders/quad.glsl`.

To add an orientation, give it a row in `ORIENTATIONS` in `definitions.py`. A new property also needs its rotation in
`states.py`, and its choice on placing in `placement.py`.
"""
