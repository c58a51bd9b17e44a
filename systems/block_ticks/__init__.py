"""The systems of ecsworld.block_ticks."""
