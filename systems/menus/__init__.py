"""The systems of ecsworld.menus."""
