"""`threepenny`, whose pages also answer to the name table.test."""

from threepenny.cli import main
from threepenny.web import server

if __name__ == "__main__":
    check = server.AccessCheck
    server.AccessCheck = lambda apps, seats, names, *key: check(apps, seats, [*names, "table.test"], *key)
    main()
