"""The systems of ecsworld.history."""
