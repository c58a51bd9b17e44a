"""The systems of ecsworld.sound."""
