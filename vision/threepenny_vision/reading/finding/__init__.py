"""Where the coins lie, and the shape of each."""
