"""The page's own routes, a module for each part of it. They are no interface for other programs."""
