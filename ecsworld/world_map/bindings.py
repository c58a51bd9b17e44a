"""The map's actions, their default keys, and the hints that list them."""

# The prefixes leave plain words such as "map" to plugins.
OPEN = "view:map"
NORTH, WEST, SOUTH, EAST = PANS = tuple(f"world_map:pan_{way}" for way in ("north", "west", "south", "east"))
ZOOM_IN, ZOOM_OUT = "world_map:zoom_in", "world_map:zoom_out"
FIND_ME, GO = "world_map:find_me", "world_map:go_there"
MAP_KEYS = {
    NORTH: ("w", "up", "pad_left_up"),
    WEST: ("a", "left", "pad_left_left"),
    SOUTH: ("s", "down", "pad_left_down"),
    EAST: ("d", "right", "pad_left_right"),
    ZOOM_IN: ("wheel_up", "equal", "e", "pad_right_trigger"),
    ZOOM_OUT: ("wheel_down", "minus", "q", "pad_left_trigger"),
    FIND_ME: ("space", "pad_y"),
    GO: ("mouse_left", "enter", "pad_a"),
}
"""These count only while the map is open."""
