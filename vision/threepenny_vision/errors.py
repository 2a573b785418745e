"""The error that this package raises for input it cannot use."""


class VisionError(Exception):
    """A photo, video or coin set that cannot be used. The message names the cause and the cure."""
