"""The manual stays true: its commands run, its example works, and its links lead somewhere."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import cv2
import pytest

from threepenny.cli import main
from threepenny_vision.mock import MockTray

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("hardware/*.md"))]
FPS = 10


def text_of(page):
    return page.read_text(encoding="utf-8")


def examples(page):
    """Each `$ command` of a console block, with the output shown under it."""
    blocks = re.findall(r"```console\n(.*?)```", text_of(page), re.DOTALL)
    return [
        example.split("\n", 1) for block in blocks for example in re.split(r"^\$ ", block, flags=re.M)[1:]
    ]


def film(faces):
    tray = MockTray(seed=2)
    frames = [tray.frame(tick / FPS).colour() for tick in range(FPS)]
    tray.throw(faces)
    return frames + [tray.frame(tick / FPS).colour() for tick in range(FPS, 4 * FPS)]


@pytest.fixture
def folder(tmp_path):
    """Holds the files that the examples name."""
    for name, faces in (("heads.jpg", "HHH"), ("tails.jpg", "TTT"), ("tray.jpg", "HHT")):
        frames = film(faces)
        cv2.imwrite(str(tmp_path / name), frames[-1])
    size = frames[0].shape[1::-1]
    video = cv2.VideoWriter(str(tmp_path / "evening.mp4"), cv2.VideoWriter_fourcc(*"mp4v"), FPS, size)
    for frame in frames:
        video.write(frame)
    video.release()
    return tmp_path


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_examples_print_what_the_page_shows(page, folder):
    for command, shown in examples(page):
        program, *arguments = shlex.split(command, comments=True)
        run = subprocess.run(
            [sys.executable, "-m", program, *arguments], cwd=folder, capture_output=True, text=True
        )
        assert run.returncode == 0, f"{command}: {run.stderr}"
        loosely = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(shown, run.stdout, loosely), f"{command}:\n{run.stdout}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_and_flag_that_a_page_names_exists(page):
    for name, rest in re.findall(r"(?:`|^)threepenny ([a-z]+)([^`\n]*)", text_of(page), re.M):
        command = main.get_command(click.Context(main), name)
        assert command, name
        if name not in ("roll", "odds"):  # whose flags are their procedures' questions
            commands = [command, *getattr(command, "commands", {}).values()]
            flags = {
                flag for one in commands for param in one.params for flag in param.opts + param.secondary_opts
            }
            assert set(re.findall(r"--[a-z-]+", rest)) <= flags | {"--help"}, name + rest


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings], anchor
