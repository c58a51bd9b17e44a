"""props.py builds props and updates their bounds. animation.py advances clips, and posing.py makes the poses."""
