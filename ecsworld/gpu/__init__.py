"""Programs, buffers, textures and targets. Knows no voxel, no glTF, no ECS."""
