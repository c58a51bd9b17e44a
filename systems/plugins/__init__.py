"""The systems of ecsworld.plugins."""
