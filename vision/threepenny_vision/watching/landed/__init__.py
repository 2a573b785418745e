"""What lies in a settled tray, and what it counts as."""
