"""From a Scene to entities. spawning.py makes them, and updating.py applies a new version of the scene."""
