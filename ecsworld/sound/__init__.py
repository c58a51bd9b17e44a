"""Sounds: made, read, placed in space, mixed and played."""
