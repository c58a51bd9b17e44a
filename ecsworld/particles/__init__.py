"""Chips, splashes, smoke and fire. They need neither voxels nor a picture."""
