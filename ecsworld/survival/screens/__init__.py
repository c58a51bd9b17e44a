"""Survival's inventory, crafting list, chests and HUD."""
