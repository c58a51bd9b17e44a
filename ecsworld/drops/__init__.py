"""Items that lie in the world, until a player picks them up."""
