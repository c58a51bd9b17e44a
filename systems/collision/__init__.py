"""The systems of ecsworld.collision."""
