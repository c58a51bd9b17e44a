"""Someone to walk, fly, dig and build."""
