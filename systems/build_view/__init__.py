"""The systems of the wand and the ghost."""
