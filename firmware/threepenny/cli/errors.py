"""Errors as a terminal shows them."""

from collections.abc import Iterator
from contextlib import contextmanager

import click


@contextmanager
def explained(*kinds: type[Exception]) -> Iterator[None]:
    """Show these errors as one line with no traceback. Works as a decorator too."""
    try:
        yield
    except kinds as error:
        raise click.ClickException(str(error)) from error
