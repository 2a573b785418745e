"""`threepenny doctor`: check a build, or record its tray.

OpenCV is loaded only once it is known to work, since a broken one is among the things to diagnose.
"""

import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import click

from threepenny.config.folders import data_folder
from threepenny.config.settings import Settings, load_settings, load_settings_leniently
from threepenny.doctor import machine
from threepenny.doctor.findings import Finding, Status
from threepenny.drivers.host import pi_model
from threepenny.errors import ThreepennyError


@click.command("doctor")
@click.option("--camera", metavar="mock|pi|NUMBER|PATH", help="The camera to use. [default: pi on a Pi]")
@click.option(
    "--questions/--no-questions",
    default=None,
    help="Ask you to look at the OLED and press the buttons. [default: in a terminal]",
)
@click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the report here. [default: doctor.txt in the data folder]",
)
@click.option(
    "--record-video",
    type=click.IntRange(1, 120),
    metavar="SECONDS",
    help="Record the tray, and check nothing.",
)
@click.option(
    "--record-throws",
    type=click.IntRange(1, 1000),
    metavar="N",
    help="Record throws whose faces you type, and score the device on them.",
)
@click.option(
    "--to",
    type=click.Path(file_okay=False, path_type=Path),
    default="recordings",
    show_default=True,
    help="The folder for recordings.",
)
def command(
    camera: str | None,
    questions: bool | None,
    report: Path | None,
    record_video: int | None,
    record_throws: int | None,
    to: Path,
) -> None:
    """Check each part of a build, and write a report to attach to a bug."""
    if record_video or record_throws:
        _record(camera, record_video, record_throws, to)
        return
    settings, mistakes = load_settings_leniently()
    findings = []
    try:
        for finding in _examine(
            settings, mistakes, camera, sys.stdin.isatty() if questions is None else questions
        ):
            findings.append(finding)
            click.echo(finding)
    finally:
        _write_report(report or data_folder() / "doctor.txt", findings, settings)
    if failures := [finding.part for finding in findings if finding.status is Status.FAILED]:
        raise ThreepennyError(f"These need the cures above: {', '.join(dict.fromkeys(failures))}.")


def _examine(settings: Settings, mistakes: list[str], camera: str | None, ask: bool) -> Iterator[Finding]:
    model = pi_model()
    yield machine.describe(model)
    yield from machine.packages(machine.PACKAGES + (machine.PI_PACKAGES if model else ()), bool(model))
    yield machine.settings(mistakes)
    yield machine.free_space()
    if model:
        yield from (machine.service(), machine.groups(), machine.i2c())
    else:
        yield from machine.not_a_pi()
    try:
        from threepenny.doctor import parts
    except Exception as error:  # a numpy that does not match raises ValueError
        yield machine.unloadable("The rest", error, bool(model))
    else:
        yield from parts.examine(settings, camera, bool(model) and not machine.service_is_running(), ask)
    if model:
        yield machine.power(model)  # last, after the camera, lamp and reader have drawn their current


def _write_report(path: Path, findings: list[Finding], settings: Settings) -> None:
    lines = [*map(str, findings), "", *(f"{key} = {value}" for key, value in asdict(settings).items())]
    try:
        path.write_text("\n".join([*lines, ""]), encoding="utf-8")
    except OSError as error:
        raise ThreepennyError(
            f"Cannot write {path}: {error.strerror}. Name another with --report."
        ) from error
    click.echo(f"The report is in {path}")


def _record(camera: str | None, seconds: int | None, throws: int | None, folder: Path) -> None:
    if not camera and not pi_model():
        raise ThreepennyError(
            "This is not a Pi, so name the camera to record. --camera 0 is the first webcam."
        )
    if pi_model() and machine.service_is_running():
        raise ThreepennyError("Threepenny is using the camera. First: sudo systemctl stop threepenny")
    from threepenny.doctor import recording

    if seconds:
        recording.record_video(camera or "pi", load_settings(), seconds, folder)
    if throws:
        recording.record_throws(camera or "pi", load_settings(), throws, folder)
