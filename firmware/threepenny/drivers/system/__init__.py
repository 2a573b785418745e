"""The services of the Pi's operating system."""
