"""The built-in plugins. Each is a module with setup(app), as a user's is."""
