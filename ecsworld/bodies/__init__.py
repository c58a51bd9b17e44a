"""Gravity and collision for entities with a Body. Start at stepper.py."""
