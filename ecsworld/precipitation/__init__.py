"""Draws rain and snow and plays their sound. Start with roof_map.py, which says where they stop."""
