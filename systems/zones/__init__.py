"""The system that reports on zones."""
