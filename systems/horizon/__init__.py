"""The systems of the horizon."""
