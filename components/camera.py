from dataclasses import dataclass


@dataclass(slots=True)
class Camera:
    """Looks along its Transform's -z. The newest active camera is the one drawn from."""

    field_of_view: float = 70.0
    """Degrees, from the bottom of the picture to the top."""
    near: float = 0.1
    active: bool = True


@dataclass(slots=True)
class FollowsPlayer:
    """Keeps a camera at the player's eyes."""

    field_of_view: float = 70.0
    """The setting as it was last applied. Until that changes, a plugin may zoom the camera."""
