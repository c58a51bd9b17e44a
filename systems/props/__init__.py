"""The systems of ecsworld.props."""
