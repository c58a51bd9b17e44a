"""What a block is: its shape, states and textures."""
