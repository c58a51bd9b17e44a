"""Opens the scene, hides the nodes that it names, and warns of props that are hard to see."""
