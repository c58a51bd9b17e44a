"""Lights a chunk, and turns it into quads."""
