"""The tray on a coarse grid: what moves, what stands out, and what is a hand."""
