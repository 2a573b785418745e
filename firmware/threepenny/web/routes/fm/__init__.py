"""The FM's routes, a module for each part of the page."""
