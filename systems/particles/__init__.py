"""The systems of ecsworld.particles."""
