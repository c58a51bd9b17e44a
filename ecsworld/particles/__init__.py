"""Particle simulation: chips, splashes, smoke and fire. It needs no voxels; render/particles draws them.

Start with particles.py, which has the public API.
"""
