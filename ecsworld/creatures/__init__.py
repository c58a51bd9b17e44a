"""What lives where and when, and how it hunts, flees and dies."""
