"""Draws the sky, clouds and skybox. Start with sky_pass.py; atmosphere.py has the colours by time of day."""
