"""Keys and the mouse, as named actions; the modal screens that take them from the game; the settings file."""
