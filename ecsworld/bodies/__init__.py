"""Gravity and collision for entities with a Body. Start at systems/bodies/physics.py."""
