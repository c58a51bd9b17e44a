"""The systems of ecsworld.controls."""
