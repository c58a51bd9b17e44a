"""Steers the open map, paints its tiles and draws them."""
