"""The parts list, wiring, table card and guide agree with the code."""

import csv
import re
import runpy
import subprocess
from dataclasses import fields
from pathlib import Path

import pytest

from threepenny.config.settings import Settings
from threepenny.drivers.pins import WIRES
from threepenny_rules.steps.penny_dice import penny_die

PROJECT = Path(__file__).parents[2]
HARDWARE = PROJECT / "hardware"


def text_of(name):
    return (HARDWARE / name).read_text(encoding="utf-8")


def parts_for(build):
    return [
        part for part in csv.DictReader(text_of("parts.csv").splitlines()) if build in part["for"].split()
    ]


def price(build):
    return sum(int(part["quantity"]) * float(part["estimated_usd_each"]) for part in parts_for(build))


def test_the_guide_gives_the_lists_prices_and_a_zero_costs_under_80_dollars():
    assert price("zero") <= 80
    for build in ("zero", "pi4", "pi5", "lamp", "large-oled", "speaker"):
        assert f"${price(build):.0f}" in text_of("README.md")


@pytest.mark.parametrize(("build", "pins"), [("zero", "15 to 22"), ("pi4", "15 to 15"), ("pi5", "15 to 22")])
def test_each_pi_has_its_ribbon(build, pins):
    (ribbon,) = (part["part"] for part in parts_for(build) if "ribbon" in part["part"])
    assert pins in ribbon


def test_the_wiring_page_and_picture_come_from_the_pin_map():
    wiring = runpy.run_path(HARDWARE / "wiring.py")
    assert text_of("wiring.md") == wiring["page"](), "run hardware/wiring.py"
    labels = re.compile(r">([^<>]+)</tspan>")
    drawn = labels.findall(text_of("wiring.svg"))
    assert drawn == labels.findall(wiring["diagram"]().decode()), "run hardware/wiring.py"
    for wire in WIRES:
        assert drawn[drawn.index(f"pin {wire.pin}") + 1] == wire.signal


def test_the_printed_card_is_one_page_and_its_dice_are_the_rules(program):
    call = [program("pdftotext"), "-layout", HARDWARE / "table-card.pdf", "-"]
    card = subprocess.run(call, capture_output=True, encoding="utf-8", check=True).stdout
    assert card.count("\f") == 1
    rows = {words[0]: words[1:] for words in map(str.split, card.splitlines()) if words}
    throws = ["TTT", *rows["TTT"]]
    assert len(set(throws)) == 8
    for sides in (4, 6, 8):
        assert rows[f"d{sides}"] == [str(penny_die(sides, [throw]) or "again") for throw in throws]
    assert penny_die(20, ["HTH", "THH"]) == 4  # the card's example


@pytest.mark.parametrize("page", sorted(path.name for path in HARDWARE.glob("*.md")))
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", text_of(page)):
        assert (HARDWARE / target).exists()


def test_every_setting_is_explained():
    listed = re.findall(r"^\| `(\w+)` \|", text_of("doctor.md"), re.MULTILINE)
    assert listed == [setting.name for setting in fields(Settings)]


def test_each_field_failure_names_tests_that_exist():
    rows = re.findall(r"^\| (\d+) \|.*\| (.*) \|$", text_of("field-failures.md"), re.MULTILINE)
    assert [int(number) for number, _ in rows] == list(range(1, 18))
    tests = " ".join(path.read_text(encoding="utf-8") for path in (PROJECT / "tests").rglob("test_*.py"))
    for number, cell in rows:
        names = re.findall(r"`(test_\w+)`", cell)
        assert names, number
        assert [name for name in names if f"def {name}(" not in tests] == []
