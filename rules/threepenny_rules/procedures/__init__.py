"""The procedures, a module to a system. Their names, flags and `facts` are public, and kept for good."""
