"""`threepenny doctor`: a check of each part of a build, and recordings to measure it by."""
