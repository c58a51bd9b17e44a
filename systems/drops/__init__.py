"""The systems of ecsworld.drops."""
