"""The pause menu, with settings, keys and worlds."""
