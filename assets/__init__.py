"""Textures, the font and the block table."""
