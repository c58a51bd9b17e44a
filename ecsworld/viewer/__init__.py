"""The model viewer: one plugin, which takes the place of the player and the interface."""
