"""The systems of ecsworld.hierarchy."""
