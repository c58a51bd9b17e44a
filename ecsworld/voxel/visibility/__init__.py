"""Culls and sorts meshes."""
