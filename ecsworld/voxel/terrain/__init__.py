"""Terrain generators."""
