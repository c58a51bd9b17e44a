"""The systems of ecsworld.ground."""
