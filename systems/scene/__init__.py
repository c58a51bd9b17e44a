"""The systems of ecsworld.scene."""
