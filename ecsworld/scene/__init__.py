"""Scene files: TOML that places props and lights.

reading/ turns a file into the Scene of spec.py, entities/ spawns and updates what that describes, editing/ changes the
file's text, and checks/ compares props with their models and the land. To add a key, start at reading/tables.py.
"""
