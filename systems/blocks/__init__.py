"""The systems of ecsworld.blocks."""
