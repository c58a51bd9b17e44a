"""Collision with props: ray casts, queries for bodies, and moving platforms. Start with colliders.py."""
