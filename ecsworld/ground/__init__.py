"""Reshapes the land for props that ask for it. The work is in systems/ground/."""
