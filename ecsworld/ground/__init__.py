"""Levels the terrain under props that ask for it. The work is in systems/ground/levelling.py."""
