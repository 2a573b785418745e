"""The one name that Threepenny takes from libcamera."""

Transform = dict
