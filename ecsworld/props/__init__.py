"""Puts models in the world, as entities and as rows of the draw tables."""
