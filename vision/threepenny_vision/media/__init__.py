"""Photos, videos and camera frames as pixels."""
