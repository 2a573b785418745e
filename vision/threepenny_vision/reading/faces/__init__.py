"""Which face a cut-out shows."""
