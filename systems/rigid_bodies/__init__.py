"""The systems of ecsworld.rigid_bodies."""
