"""A scene's [[blocks]] and [[structures]]: planning.py turns them into stamps for the landscape's overlay."""
