"""Turns entities and resources into a save's records, and back. Start at recorder.py and restorer.py.

keys.py gives each saved entity a lasting key. The scene_* files handle the props that a scene file spawns,
and the copy_* files what its repeat and scatter make.
"""
