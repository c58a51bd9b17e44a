"""Draws the particles of ecsworld.particles."""
