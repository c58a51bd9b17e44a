"""The systems of ecsworld.avatar."""
