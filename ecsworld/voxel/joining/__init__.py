"""Blocks that depend on their neighbours: fences, walls and panes join, stairs turn corners, doors and beds pair.

A join is part of a block's state, so the mesher and the bodies need no neighbours. `rules.py` works the states out on
arrays, for `storage/store.py` at each write, and for `generated.py` when a plugin's terrain makes a chunk.
"""
