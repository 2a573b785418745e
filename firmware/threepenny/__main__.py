"""`python -m threepenny`."""

from threepenny.cli import main

main()
