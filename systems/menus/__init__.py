"""Opens and closes the pause menu."""
