"""Blocks, storage, terrain, light and meshes. Arrays in, arrays out: no GL, no ECS."""
