"""The systems that spawn, steer and despawn creatures."""
