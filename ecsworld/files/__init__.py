"""The files that a user edits while the game runs: naming them, noticing a save, and writing one safely."""
