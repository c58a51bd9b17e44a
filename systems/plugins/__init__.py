"""Removes failed plugins and reloads changed ones, at the start of a tick."""
