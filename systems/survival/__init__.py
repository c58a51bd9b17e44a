"""The systems of the survival game."""
