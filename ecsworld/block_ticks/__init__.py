"""Blocks that act and hold data: ticks, their entities, flowing water and falling sand."""
