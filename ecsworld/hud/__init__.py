"""The HUD: crosshair, hotbar, messages, plugins' elements, the block outline, F2 and F3. Start at plugin.py."""
