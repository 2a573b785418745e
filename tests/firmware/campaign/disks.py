"""Full and read-only disks, made from a real limit and real permissions. For a child process only."""

import importlib
import os
import resource
import tempfile
from contextlib import contextmanager
from pathlib import Path

from firmware.campaign.play import command

NOBODY = 65534


def tell(name, *details):
    story = getattr(importlib.import_module("firmware.campaign.test_bad_disks"), name)
    command("campaigns", "--help")  # loads it while its files can still be read
    root = os.getuid() == 0
    if root:
        os.setresuid(NOBODY, NOBODY, 0)
    try:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["THREEPENNY_HOME"] = folder
            story(Path(folder) / "game.sqlite", *details)
    finally:
        if root:
            os.setresuid(0, 0, 0)


@contextmanager
def full(_path):
    """No file takes another byte. Python ignores the signal, so each write fails."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def _read_only(*paths):
    for path in paths:
        path.chmod(0o555)
    try:
        yield
    finally:
        for path in filter(Path.exists, paths):
            path.chmod(0o755)


def read_only_file(path):
    return _read_only(path)


def read_only_folder(path):
    return _read_only(path.parent)


def read_only_disk(path):
    return _read_only(path.parent, *path.parent.iterdir())
