"""The kernels that find ways and follow them.

The graph is a lattice of places where a body of one size can stand. Nothing is baked: a place and its links are
found when a search first reaches them, by the same sweeps that move bodies, and are forgotten when the land changes.

- `spots.py` tests a place or a link, `graph.py` remembers the results, and `watching.py` forgets them.
- `goals.py` decides where an agent is and is going, and `searching.py` gives it a route.
- `following.py` picks the point of the route to make for, and `steering.py` turns that into a velocity.
"""
