"""The built-in block textures and HUD font, as code. scripts/draw_art.py writes them to assets/."""
