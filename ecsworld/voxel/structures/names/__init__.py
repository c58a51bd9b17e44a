"""Matches the blocks of other tools to ours, and back. The tables are in assets/block_names/.

`importing.py` and `exporting.py` are the ways in. `minecraft.py`, `legacy.py` and `luanti.py` each read one kind of
block. A name that no table has gets a shape and a colour from `words.py`, and a block from `nearest.py`.
"""
