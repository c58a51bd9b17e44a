"""Loaded models, made ready to place, pose and draw. No GL, no ECS."""
