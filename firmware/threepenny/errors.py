"""Errors that a player or builder can put right."""


class ThreepennyError(Exception):
    """The message names the cause and the cure."""


class CameraError(ThreepennyError):
    """A camera that will not open, or has stopped giving frames."""


class NoNetwork(ThreepennyError):
    """The machine has no address that a phone could reach."""
