"""Props that fall, roll and tumble, on the Rapier physics engine. Start with rigid_bodies.py."""
