"""The copies that a scene's `repeat` and `scatter` make.

placing/ works out where they go, as arrays, from the scene and its land alone. copies.py spawns and updates them.
A table with copies also has an entity of its own, its anchor, which is matched, removed and saved as a prop is.
"""
