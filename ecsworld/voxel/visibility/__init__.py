"""Decides what to draw each frame: `culling.py` picks the visible meshes, and `sorting.py` orders blended quads."""
