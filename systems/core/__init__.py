"""The systems of ecsworld.core."""
