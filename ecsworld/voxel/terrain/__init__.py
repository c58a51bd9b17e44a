"""Terrain generators. `base.py` has their interface, and `landscape.py` adds levelling and the overlay to one.

- The default terrain: `default.py`, with `land.py`, `underground.py`, `vegetation.py` and `default_spawn.py`.
  `version_2.py` adds `rocks.py`, `wild_plants.py` and `sites/` to it, and `biomes.py` names its places.
- The other built-in ones: `classic.py` and `flat.py`.
- Plugins' generators and decorators: `scripted.py`, with `new_chunk.py`, `pieces.py` and `safe_spawn.py`.

A seed must give the same blocks on every machine and in every version, because a save holds only the edits.
"""
