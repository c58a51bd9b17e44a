"""The systems of ecsworld.bodies."""
