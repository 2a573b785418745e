"""Running a procedure from its answers, and its exact odds."""
