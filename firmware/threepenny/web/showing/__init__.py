"""What pages show, worked out once for all that are looking."""
