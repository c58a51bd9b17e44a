"""Finds and imports users' plugins."""
