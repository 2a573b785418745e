"""The photos that a command is given."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click

from threepenny_vision.errors import VisionError
from threepenny_vision.media.photos import load_photo, photos_in
from threepenny_vision.pixels import Pixels


class Photos:
    """The photos and folders on a command line. A bad one gets a line on stderr, and the rest go on."""

    def __init__(self, given: Iterable[str]) -> None:
        self.failed = False
        self._bar_shown = False
        self.names = [name for each in given for name in self._expanded(each)]

    def __iter__(self) -> Iterator[tuple[str, Pixels]]:
        for name in self._with_progress(self.names):
            try:
                yield name, load_photo(name)
            except VisionError as error:
                self.complain(str(error))

    def say(self, text: str, err: bool = False) -> None:
        """Print without running into the progress bar."""
        if self._bar_shown:
            click.echo("\r\x1b[K", nl=False, err=True)
        click.echo(click.format_filename(text), err=err)

    def complain(self, text: str) -> None:
        self.failed = True
        self.say(f"Error: {text}", err=True)

    def _expanded(self, name: str) -> list[str]:
        try:
            found = [str(path) for path in photos_in(name)] if name and Path(name).is_dir() else [name]
        except VisionError as error:
            self.complain(str(error))
            return []
        except OSError:
            return [name]  # Opening it will say what is wrong.
        if not found:
            self.complain(f"{name}: holds no photos. Give a folder of JPEG, PNG, WebP, BMP or HEIC files.")
        return found

    def _with_progress(self, names: Sequence[str]) -> Iterator[str]:
        self._bar_shown = len(names) > 1 and sys.stderr.isatty()
        if not self._bar_shown:
            yield from names
            return
        with click.progressbar(names, label="Reading", show_pos=True, file=sys.stderr) as bar:
            yield from bar
