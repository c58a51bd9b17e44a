"""Builds from other voxel tools.

formats/ turns a file into the Structure of structure.py and back, and names/ turns its blocks into ours and back.
meshes/ writes our blocks as a .glb, and converting/ puts those steps together.
"""
