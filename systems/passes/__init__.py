"""The systems of ecsworld.passes."""
