"""The villages, ruins and dungeons of the default terrain's version 2.

- `grid.py` chooses at most one site in each square of land, when a chunk there is first generated.
- `village.py`, `ruin.py` and `dungeon.py` lay one out, from the `plans.py` of `assets/sites`, on `lots.py`.
- `site.py` holds the result, and builds its part of a chunk.

A site depends only on the seed and its square, and any thread may plan or build it.
"""
