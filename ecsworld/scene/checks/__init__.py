"""Checks of a scene's props against their models and the land, for the game and for `ecsworld check`."""
