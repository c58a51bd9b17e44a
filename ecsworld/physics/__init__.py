"""Swept boxes and rays. No GL, no ECS."""
