"""The blocks that a scene lays over the generated land, under the edits.

`stamps.py` has the shapes that write blocks, `index.py` finds those of a chunk, and `applying.py` writes them into it.
"""
