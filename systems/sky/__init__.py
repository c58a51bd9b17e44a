"""The systems of ecsworld.sky."""
