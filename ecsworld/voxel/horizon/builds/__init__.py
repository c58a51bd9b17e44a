"""What has been built, dug or levelled: found by comparing chunks with the terrain's own, and patched into tiles."""
