"""Sub-chunk meshes, from the queue for meshing to their draw calls."""
