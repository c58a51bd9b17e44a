"""Turns a box of blocks into a glTF file, with numpy alone.

`faces.py` finds the faces that show, `quads.py` merges them and makes their vertices, and `glb.py` writes the file.
"""
