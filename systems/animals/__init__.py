"""The systems of ecsworld.animals."""
