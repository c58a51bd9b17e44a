"""The resources that every other part shares."""
