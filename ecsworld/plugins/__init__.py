"""Finds, imports, disables and reloads users' plugins."""
