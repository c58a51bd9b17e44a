"""Draws the interface: rectangles, text and icons."""
