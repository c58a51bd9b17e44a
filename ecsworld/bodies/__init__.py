"""Gravity and collision for entities with a Body."""
